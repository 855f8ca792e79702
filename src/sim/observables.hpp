#pragma once

#include "base/saved_fields.hpp"
#include "physics/solver.hpp"

namespace carom {

/// The time that averages cover: all since measuring began, or the present lap.
enum class Span { whole, lap };

/// Turns what a solver has booked into a run's measurements.
class Observables {
public:
    /// Starts counts and averages afresh from this state of the solver.
    void reset(const Snapshot& now, const Solver& solver);
    void begin_lap(const Solver& solver);

    /// To be called before the solver is revised or replaced. Books the energy that the edit adds.
    void book_edit(const Snapshot& before, const Snapshot& after, const Revision& revision,
                   const Solver& solver);

    /// To be called once the solver has exchanged these spheres. Books the energy that they carry.
    void book_exchange(std::span<const Particle> entering, std::span<const Particle> left,
                       const Space& space, Vec3 gravity);

    /// All but those that take a search. `origins` are where the spheres were when measuring began.
    [[nodiscard]] Measurements measure(const Snapshot& now, std::span<const Vec3> origins,
                                       const Solver& solver, Span span) const;

    void save(FieldWriter& write, const Solver& solver) const;
    /// Follows a `reset`. A solver that is not the saved one will never book what that one had left
    /// unbooked, so that is booked here.
    void load(FieldReader& read, bool has_saved_solver);

    template <class Visit>
    void fields(Visit& visit) {
        ledger.fields(visit);
        visit("lap_stress", lap_stress_);
        visit("lap_impulses", lap_impulses_);
        visit("start_energy", energy_);
        visit("energy_scale", energy_scale_);
        visit("absence", absence_);
        visit("lap_absence", lap_absence_);
        visit("same_spheres", same_spheres_);
    }

    Ledger ledger;

private:
    [[nodiscard]] std::vector<std::int64_t> entries(const Solver& solver) const;
    [[nodiscard]] std::optional<double> diffusion(const Snapshot& now,
                                                  std::span<const Vec3> origins,
                                                  const Solver& solver, double temperature) const;

    /// The ledger must have been booked up to now.
    void book_change_of_count(std::ptrdiff_t change);

    [[nodiscard]] Mat3 stress_integral(const Solver& solver) const {
        return ledger.stress + solver.unbooked().stress;
    }

    // The integral over time of the present count less the count then, which gives the mean count.
    double absence_ = 0;
    double lap_absence_ = 0;
    // When the lap began.
    Mat3 lap_stress_{0};
    std::vector<Vec3> lap_impulses_;
    // When measuring began.
    double energy_ = 0;
    double energy_scale_ = 0;
    bool same_spheres_ = true;  // None has come or gone since.
};

}  // namespace carom
