#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "carom/simulation.hpp"
#include "physics/contact/collision.hpp"

namespace carom {

/// Integrals over time. The difference of two, over its duration, is a time average.
struct Integrals {
    double duration = 0;
    double kinetic_energy = 0;  ///< Of translation alone.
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
    [[nodiscard]] Ratio ratio(double Integrals::*numerator, double Integrals::*denominator) const;
    /// False if the blocks' averages follow one another too closely to be independent.
    [[nodiscard]] bool is_steady(double Integrals::*quantity) const;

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
    std::optional<double> stalled_at;   ///< Set by a solver whose piston stalls.
    std::vector<std::int64_t> entered;  ///< By sensor.
    std::optional<Watch> watch;
    /// Where a solver lists every impact, with rows for ids, while someone asks for them.
    std::vector<CollisionEvent>* events = nullptr;
    BlockAverage whole;
    BlockAverage lap;  ///< Restarted by whoever wants recent averages, such as a log.

    void add(const Integrals& part) {
        whole.add(part);
        lap.add(part);
    }
    [[nodiscard]] bool has_caught() const { return watch && watch->caught; }

    void tick() {
        whole.tick();
        lap.tick();
    }
};

}  // namespace carom
