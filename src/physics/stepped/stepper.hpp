#pragma once

#include "base/thread_chooser.hpp"
#include "physics/stepped/impacts.hpp"
#include "physics/stepped/state.hpp"
#include "physics/stepped/verlet_list.hpp"

namespace carom::stepped {

/// Takes a state through its substeps. It holds nothing but working space.
class Stepper {
public:
    Stepper(State& state, Workers workers);

    void take_substep(Ledger& ledger);

    // An edit unpacks the contacts, changes the assembly, lists its neighbours, packs the contacts
    // and refreshes the forces.
    void unpack();
    /// Returns the longest substep that the new list allows.
    double list_neighbors();
    /// Sees who sleeps, and hands the contacts of the others to the contact solver. Unless all were
    /// and are awake, the forces must then be refreshed.
    void pack(Ledger& ledger, bool any_drowsy = false);
    void refresh_forces();

    /// In place of all that, after spheres have been inserted into the present list.
    void follow_list();
    void clear_contacts();

    /// In all springs.
    [[nodiscard]] double stored_energy() const;
    [[nodiscard]] const Workers& all_workers() const { return all_workers_; }

private:
    struct Outcome {
        ImpactTotals impacts;
        std::vector<std::uint32_t> disturbed;  // Pinned spheres that should wake.
    };

    void make_ready();
    void repack(Ledger& ledger);
    std::vector<std::uint32_t> evaluate_forces(ForceTimes times);
    Substep plan_substep(Ledger& ledger);
    Outcome integrate(Substep& substep, Ledger& ledger);
    template <class Work>
    auto timed(Work work) -> decltype(work());
    void follow_drives(Ledger& ledger);
    void stall(Ledger& ledger);
    void finish_step(Ledger& ledger);

    State& state_;
    Workers all_workers_;
    ThreadChooser threads_;
    Workers workers_{1};  // As many as that has chosen.
    VerletListBuilder list_builder_;
    FloatBodies flights_;
    Impacts impacts_;
    OutletWatch outlets_;
};

}  // namespace carom::stepped
