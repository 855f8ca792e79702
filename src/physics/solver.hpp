#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <string_view>

#include "carom/geometry.hpp"
#include "carom/scene.hpp"
#include "physics/ledger.hpp"
#include "physics/world.hpp"

namespace carom {

/// How the state after an edit follows from the one before it.
struct Revision {
    struct Sphere {
        std::optional<std::uint32_t> row_before;  ///< Empty for a new one.
        bool changed = true;
        bool moved = true;  ///< Or resized, which also ends its contacts.
    };

    std::vector<Sphere> spheres;  ///< By row.
    bool new_rules = false;
    /// For each obstacle, its place in the list before. New ones follow these.
    std::vector<std::uint32_t> obstacles_kept;

    /// One that leaves all spheres and obstacles as they are.
    [[nodiscard]] static Revision unchanged(const Snapshot& state, bool new_rules) {
        Revision revision{.new_rules = new_rules};
        revision.spheres.reserve(state.spheres.size());
        for (std::uint32_t row = 0; row < state.spheres.size(); ++row)
            revision.spheres.push_back({row, false, false});
        for (std::uint32_t index = 0; index < state.obstacles.size(); ++index)
            revision.obstacles_kept.push_back(index);
        return revision;
    }

    /// The rows that some spheres have after it. Those that are gone are left out.
    [[nodiscard]] std::vector<std::uint32_t> rows_after(std::vector<std::uint32_t> before) const {
        std::ranges::sort(before);
        std::vector<std::uint32_t> rows;
        for (std::uint32_t row = 0; !before.empty() && row < spheres.size(); ++row) {
            if (spheres[row].row_before &&
                std::ranges::binary_search(before, *spheres[row].row_before))
                rows.push_back(row);
        }
        return rows;
    }
};

/// All that decides a solver's future, in its own layout. The bytes are the same on every machine
/// and for any number of threads.
struct SavedSolver {
    std::string_view layout;  ///< Empty if it cannot be saved.
    std::string bytes;
};

/// Some rows go, and the others close up.
class Removal {
public:
    /// In any order, and maybe more than once.
    explicit Removal(std::vector<std::uint32_t> rows) : rows_(std::move(rows)) {
        std::ranges::sort(rows_);
        rows_.erase(std::ranges::unique(rows_).begin(), rows_.end());
    }

    [[nodiscard]] std::size_t size() const { return rows_.size(); }
    /// Of the rows that go.
    [[nodiscard]] std::uint32_t count_before(std::uint32_t row) const {
        return static_cast<std::uint32_t>(std::ranges::lower_bound(rows_, row) - rows_.begin());
    }
    /// Empty for one that goes.
    [[nodiscard]] std::optional<std::uint32_t> row_after(std::uint32_t row) const {
        const std::uint32_t before = count_before(row);
        if (before < size() && rows_[before] == row) return std::nullopt;
        return row - before;
    }

private:
    std::vector<std::uint32_t> rows_;
};

/// Whether a sphere's bounding cube may meet the region, or a periodic copy of it. There is a
/// radius to spare for rounding.
[[nodiscard]] inline bool is_near(const geometry::Sphere& sphere, const Region& region,
                                  const Space& space) {
    const auto is_beyond = [&](int axis) {
        const double half = (region.high[axis] - region.low[axis]) / 2;
        double distance = std::abs(sphere.center[axis] - (region.low[axis] + half));
        if (space.periodic[axis]) distance = std::min(distance, space.size[axis] - distance);
        return distance > half + 2 * sphere.radius;
    };
    // Slots go by z first, so these branches can be foreseen.
    return !is_beyond(2) && !is_beyond(1) && !is_beyond(0);
}

/// Moves spheres through time in a `World`. It knows each sphere by its row in the output.
class Solver {
public:
    Solver() = default;
    Solver(const Solver&) = delete;
    Solver& operator=(const Solver&) = delete;
    virtual ~Solver() = default;

    /// A solver with the same future, to the bit. Caches are left behind.
    [[nodiscard]] virtual std::unique_ptr<Solver> clone() const = 0;
    [[nodiscard]] virtual SavedSolver saved() const { return {}; }
    [[nodiscard]] virtual std::string_view name() const = 0;

    /// Goes toward `time` for about `budget` events' worth of work, and returns whether it arrived.
    /// It stops short once the ledger's watch has caught an impact, or it `has_leavers`.
    virtual bool advance_to(double time, std::size_t budget, Ledger& ledger) = 0;
    [[nodiscard]] virtual double time() const = 0;
    /// Goes on from an edited state, and keeps all that the edit has left alone. The caller books
    /// first what is unbooked.
    virtual void revise(const World& world, const Snapshot& state, const Revision& revision,
                        Ledger& ledger) = 0;

    /// Whether it has come as near to that time as it ever will, or is past it.
    [[nodiscard]] virtual bool has_reached(double time) const = 0;

    /// Whether spheres have entered an outlet, and it is time to remove them.
    [[nodiscard]] virtual bool has_leavers() const = 0;
    /// Removes those spheres, and appends `entering`, which overlap nothing. It is far quicker
    /// than `revise`. Returns those that left, in the order of the rows that they had for ids.
    virtual std::vector<Particle> exchange(std::span<const Particle> entering, Ledger& ledger) = 0;
    /// The earliest time for an `exchange`, which must not take longer than the run between two.
    [[nodiscard]] virtual double next_exchange() const { return -HUGE_VAL; }
    /// Whether so many spheres have come that it needs a `revise` to suit them.
    [[nodiscard]] virtual bool is_outgrown() const { return false; }
    /// At least those that reach into the region, or into a periodic copy of it.
    [[nodiscard]] virtual std::vector<geometry::Sphere> spheres_near(
        const Region& region) const = 0;
    /// A later time, by which spheres may have moved out of an inlet's way.
    [[nodiscard]] virtual double next_chance_of_room() const = 0;
    /// As `World::steer_wall`.
    virtual void steer_wall(double velocity, double limit, Ledger& ledger) = 0;

    /// The grain of its clock; 0 if it can stop at any time.
    [[nodiscard]] virtual double step() const = 0;
    /// With the walls where they are now.
    [[nodiscard]] virtual World world() const = 0;

    /// A solver keeps neither id nor type, and gives each sphere its row for an id.
    virtual void read(std::span<Particle> spheres) const = 0;
    /// The lasting contacts, in any order, and likewise with rows for ids.
    [[nodiscard]] virtual std::vector<Contact> contacts() const { return {}; }
    /// What the springs of lasting contacts hold. It counts as potential energy.
    [[nodiscard]] virtual double elastic_energy() const { return 0; }
    /// The integrals up to `time()` that the ledger does not hold yet.
    [[nodiscard]] virtual Interval unbooked() const = 0;
    /// Adds, likewise, the entries into sensors.
    virtual void add_unbooked_entries(std::span<std::int64_t> entered) const = 0;

    /// Drops caches that it can build again.
    virtual void free_working_memory() {}
    /// About what a clone takes.
    [[nodiscard]] virtual std::size_t bytes() const = 0;
};

}  // namespace carom
