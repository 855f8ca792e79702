#pragma once

#include <memory>
#include <span>
#include <string_view>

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
};

/// All that decides a solver's future, in its own layout. The bytes are the same on every machine
/// and for any number of threads.
struct SavedSolver {
    std::string_view layout;  ///< Empty if it cannot be saved.
    std::string bytes;
};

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
    /// It stops short once the ledger's watch has caught an impact.
    virtual bool advance_to(double time, std::size_t budget, Ledger& ledger) = 0;
    [[nodiscard]] virtual double time() const = 0;
    /// Goes on from an edited state, and keeps all that the edit has left alone. The caller books
    /// first what is unbooked.
    virtual void revise(const World& world, const Snapshot& state, const Revision& revision,
                        Ledger& ledger) = 0;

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
