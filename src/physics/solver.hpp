#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "carom/scene.hpp"
#include "physics/ledger.hpp"
#include "physics/world.hpp"

namespace carom {

/// Moves spheres through time. It is built from a `World` and spheres; a change to either builds a
/// new one.
class Solver {
public:
    Solver() = default;
    Solver(const Solver&) = delete;
    Solver& operator=(const Solver&) = delete;
    virtual ~Solver() = default;

    /// A solver with the same future, to the bit. Caches are left behind.
    [[nodiscard]] virtual std::unique_ptr<Solver> clone() const = 0;
    [[nodiscard]] virtual std::string_view name() const = 0;

    /// Goes toward `time` for about `budget` events' worth of work, and returns whether it arrived.
    /// It stops short once the ledger's watch has caught an impact.
    virtual bool advance_to(double time, std::size_t budget, Ledger& ledger) = 0;
    [[nodiscard]] virtual double time() const = 0;

    /// The grain of its clock; 0 if it can stop at any time.
    [[nodiscard]] virtual double step() const = 0;
    /// With the walls where they are now.
    [[nodiscard]] virtual World world() const = 0;

    /// A solver keeps neither id nor type, and gives each sphere its place for an id.
    virtual void read(std::span<Particle> spheres) const = 0;
    /// The integrals up to `time()` that the ledger does not hold yet.
    [[nodiscard]] virtual Integrals unbooked() const = 0;
    /// Adds, likewise, the entries into sensors.
    virtual void add_unbooked_entries(std::span<std::int64_t> entered) const = 0;

    /// Drops caches that it can build again.
    virtual void free_working_memory() {}
    /// About what a clone takes.
    [[nodiscard]] virtual std::size_t bytes() const = 0;
};

}  // namespace carom
