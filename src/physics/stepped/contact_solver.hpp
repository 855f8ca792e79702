#pragma once

#include "base/parallel.hpp"
#include "physics/stepped/contact_batch.hpp"

namespace carom::stepped {

/// Of an evaluation of the forces.
struct ForceTimes {
    double flight = 0;  ///< That has just ended.
    /// The same, unless it was long and its contacts began only near its end.
    double pressed_for = 0;
    double next = 0;  ///< About how long the next substep will be.
};

/// Holds the lasting contacts of the spheres that are awake, and evaluates their forces.
///
/// The contacts are dealt into batches by the slot of their first sphere. Slots follow the grid, so
/// a batch is a slab that touches only the next. All even batches can thus run at once, and then
/// all odd ones, with one result on any number of threads. A last batch takes the pairs that reach
/// further, as across a periodic side.
class ContactSolver {
public:
    /// Takes the contacts of the spheres that are awake out of the assembly.
    void pack(Assembly& assembly, const World& world, const ContactModel& model,
              const Workers& workers);
    /// Hands them back, before the neighbour list or the sleepers change.
    void unpack(const Assembly& assembly, std::vector<LastingContact>& contacts) const;

    /// After `VerletListBuilder::list_last_sphere`, given the first ghost's pair and the count of
    /// pairs as they were.
    void follow_insertion(const Assembly& assembly, std::uint32_t first_ghost_pair,
                          std::size_t pairs);

    /// Makes a lasting contact of a pair that touches, unless it is one.
    void begin_contact(std::uint32_t number, const Assembly& assembly, const World& world,
                       const ContactModel& model);
    /// A pair stays lasting until the next `pack`, even if it parts.
    [[nodiscard]] bool is_lasting(std::uint32_t number) const {
        return bit_of(lasting_, number) != 0;
    }
    /// A bit for each pair.
    [[nodiscard]] std::span<const std::uint64_t> lasting_bits() const { return lasting_; }

    /// Fills the loads, which must be empty for all spheres that are awake.
    ForceSummary add_forces(Assembly& assembly, const World& world, const ContactModel& model,
                            FloatBodies& flights, const ForceTimes& times, const Workers& workers);
    /// In the springs.
    [[nodiscard]] double energy(const Assembly& assembly, const Workers& workers) const;
    /// See `ContactBatch::push_out`.
    double push_out(double share);

    [[nodiscard]] std::size_t bytes() const;
    /// Whether a solver that has been read from a file refers to nothing outside the assembly.
    [[nodiscard]] bool fits(const Assembly& assembly, const World& world) const;

    template <class Archive>
    void serialize(Archive& archive) {
        archive(batches_, slab_thickness_, lasting_, ghost_indices_, is_implicit_);
    }

private:
    [[nodiscard]] std::size_t batch_of(const NeighborPair& pair, const Assembly& assembly) const;
    void add(std::uint32_t number, const ContactState& state, const Assembly& assembly,
             const World& world, const ContactModel& model);
    ForceSummary add_explicit_forces(const Assembly& assembly, const Space& space,
                                     const ForcePass& pass, const Workers& workers);
    void bridge_seams(Assembly& assembly, const World& world, const ContactModel& model);

    std::vector<ContactBatch> batches_{2};
    std::uint64_t slab_thickness_ = 1;  // In slots.
    std::vector<std::uint64_t> lasting_;
    std::vector<std::uint32_t> ghost_indices_;  // For each lasting ghost, its index in its batch.
    bool is_implicit_ = false;       // Whether the hard contacts will be, in the next evaluation.
    std::vector<HardContact> hard_;  // Working space.
};

}  // namespace carom::stepped
