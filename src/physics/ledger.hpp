#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "carom/simulation.hpp"
#include "physics/boundaries/free_space.hpp"
#include "physics/contact/collision.hpp"

namespace carom {

[[nodiscard]] inline Mat3 outer(Vec3 a, Vec3 b) {
    return {a.x * b, a.y * b, a.z * b};
}

[[nodiscard]] inline double trace(const Mat3& tensor) {
    return tensor[0][0] + tensor[1][1] + tensor[2][2];
}

/// Integrals over time. The difference of two, over its duration, is a time average.
struct Integrals {
    double duration = 0;
    double kinetic_energy = 0;  ///< Of translation alone, less the drift along periodic axes.
    double pressure = 0;        ///< By the virial theorem.
    double wall_pressure = 0;

    Integrals& operator+=(const Integrals& other) {
        duration += other.duration;
        kinetic_energy += other.kinetic_energy;
        pressure += other.pressure;
        wall_pressure += other.wall_pressure;
        return *this;
    }
    friend Integrals operator+(Integrals a, const Integrals& b) { return a += b; }
    Integrals operator-() const { return {-duration, -kinetic_energy, -pressure, -wall_pressure}; }

    template <class Visit>
    void fields(Visit& visit) {
        visit("duration", duration);
        visit("kinetic_energy", kinetic_energy);
        visit("pressure", pressure);
        visit("wall_pressure", wall_pressure);
    }
};

/// What a solver books for a stretch of time.
struct Interval {
    Integrals integrals;
    Mat3 stress{0};  ///< Its integral.

    /// `kinetic` is the integral of Σ m c ⊗ c, where c is a velocity less the centre of mass's
    /// along periodic axes. `virial` is Σ offset ⊗ impulse over pairs, and `wall_impulse` is along
    /// the walls' normals. Column i of a ⊗ b is a[i] × b.
    [[nodiscard]] static Interval of(double duration, const Mat3& kinetic, const Mat3& virial,
                                     double wall_impulse, const OpenSpace& space) {
        const Mat3 stress = (kinetic + virial) * (space.volume > 0 ? 1 / space.volume : 0);
        const double on_walls =
            wall_impulse != 0 && space.wall_area > 0 ? wall_impulse / space.wall_area : 0;
        return {{duration, trace(kinetic) / 2, trace(stress) / space.dimensions, on_walls}, stress};
    }

    template <class Visit>
    void fields(Visit& visit) {
        integrals.fields(visit);
        visit("stress", stress);
    }
};

/// Time averages with their standard errors. A block ends after a number of ticks (impacts or
/// steps) that doubles as the run grows, so the blocks need no time scale and do not depend on when
/// anyone looks.
class BlockAverage {
public:
    /// A ratio of two integrals over the whole span.
    struct Ratio {
        std::optional<double> value;
        std::optional<double> error;
    };

    void add(const Integrals& part) { open_ += part; }
    void tick() {
        if (++ticks_in_open_ == ticks_in_block_) close_block();
    }
    /// `add` and `tick` for each in turn.
    void add_ticks(std::span<const Integrals> parts);
    [[nodiscard]] Integrals total() const;
    [[nodiscard]] Ratio ratio(double Integrals::*numerator, double Integrals::*denominator) const;
    /// False if the blocks' averages follow one another too closely to be independent.
    [[nodiscard]] bool is_steady(double Integrals::*quantity) const;

    template <class Visit>
    void fields(Visit& visit) {
        visit("blocks", blocks_);
        visit("open", open_);
        visit("ticks_in_open", ticks_in_open_);
        visit("ticks_in_block", ticks_in_block_);
    }

private:
    void close_block();

    std::vector<Integrals> blocks_;
    Integrals open_;
    std::int64_t ticks_in_open_ = 0;
    std::int64_t ticks_in_block_ = 1;
};

/// What has happened since measuring began.
struct Ledger {
    std::int64_t collisions = 0;
    std::int64_t wall_collisions = 0;
    double dissipated_energy = 0;
    double added_energy = 0;
    std::optional<double> stalled_at;  ///< Set by a solver whose piston stalls.
    /// Likewise each drive's boundary, with the time.
    std::vector<std::pair<std::uint32_t, double>> stalled_drives;
    std::vector<std::int64_t> entered;  ///< By sensor.
    std::optional<Watch> watch;
    /// Where a solver lists every impact, with rows for ids, while someone asks for them.
    std::vector<CollisionEvent>* events = nullptr;
    BlockAverage whole;
    BlockAverage lap;  ///< Restarted by whoever wants recent averages, such as a log.

    Mat3 stress{0};              ///< Its integral.
    std::vector<Vec3> impulses;  ///< That the spheres have given each boundary, by its number.
    double piston_impulse = 0;   ///< On the high x wall, since the barostat last looked.
    std::int64_t inserted = 0;
    std::int64_t removed = 0;

    void add(const Interval& part) {
        whole.add(part.integrals);
        lap.add(part.integrals);
        stress += part.stress;
    }
    [[nodiscard]] bool has_caught() const { return watch && watch->caught; }

    void tick() {
        whole.tick();
        lap.tick();
    }

    /// What a `.carom` file keeps, by name; see base/saved_fields.hpp.
    template <class Visit>
    void fields(Visit& visit) {
        visit("collisions", collisions);
        visit("wall_collisions", wall_collisions);
        visit("dissipated_energy", dissipated_energy);
        visit("added_energy", added_energy);
        visit("entered", entered);
        visit("whole", whole);
        visit("lap", lap);
        visit("stress", stress);
        visit("impulses", impulses);
        visit("piston_impulse", piston_impulse);
        visit("inserted", inserted);
        visit("removed", removed);
    }
};

}  // namespace carom
