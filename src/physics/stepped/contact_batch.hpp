#pragma once

#include "physics/stepped/bond.hpp"

namespace carom::stepped {

/// The lasting contacts that one thread evaluates at a time, packed into blocks.
class ContactBatch {
public:
    void clear(const ContactUnits& units);
    /// Returns the contact's index among the lanes of all blocks; a bond's is of no use.
    std::uint32_t add(std::uint32_t number, const ContactState& state, const Assembly& assembly,
                      const World& world, const ContactModel& model);

    [[nodiscard]] ContactState state_at(std::uint32_t index) const;
    void set_state(std::uint32_t index, const ContactState& state);
    /// Appends those that touch, and all bonds.
    void unpack(const Assembly& assembly, std::vector<LastingContact>& contacts) const;

    /// The ghosts have moved up by one slot, and their pairs, from `first_pair` on, by `added`.
    void renumber_ghosts(std::uint32_t first_pair, std::uint32_t added);

    ForceSummary add_forces(const Assembly& assembly, const Space& space, const ForcePass& pass);
    /// Those that `add_forces` has just found to be partly implicit.
    [[nodiscard]] std::span<const HardContact> hard_contacts() const { return hard_; }
    [[nodiscard]] std::size_t lanes() const { return blocks_.size() * ContactBlock::lanes; }
    /// In the springs.
    [[nodiscard]] double energy(const Assembly& assembly) const;
    /// Presses apart, by `share` of a diameter, lightly loaded contacts that were deeper at the
    /// start than a linear spring goes. Returns the energy that this took.
    double push_out(double share);

    /// See `ContactSolver::fits`.
    [[nodiscard]] bool fits(const Assembly& assembly, const World& world) const;
    [[nodiscard]] bool has_index(std::uint32_t index) const {
        return index / ContactBlock::lanes < blocks_.size();
    }

    [[nodiscard]] std::size_t bytes() const { return bytes_in(blocks_, rolling_, bonds_); }

    template <class Archive>
    void serialize(Archive& archive) {
        archive(blocks_, rolling_, units_, bonds_, open_, any_too_deep_);
    }

private:
    static constexpr std::uint32_t no_block = ~0U;

    void read_state(std::uint32_t index, ContactState& state) const;

    LargeArray<ContactBlock> blocks_;
    LargeArray<RollingBlock> rolling_;  // As many, or none.
    ContactUnits units_;
    std::vector<Bond> bonds_;
    // The blocks with spare lanes, for pairs of spheres and for pairs with ghosts.
    std::array<std::uint32_t, 2> open_{no_block, no_block};
    bool any_too_deep_ = false;
    std::vector<HardContact> hard_;
};

}  // namespace carom::stepped
