#pragma once

#include "model/command.hpp"
#include "model/schema.hpp"
#include "physics/solver.hpp"
#include "sim/sphere_table.hpp"

namespace carom {

/// Works out what a batch of commands makes of a run, on copies, so that a refusal changes nothing.
struct Edit {
    /// Throws `KeyError` for a command that is impossible, or that only a new start can follow.
    Edit(std::shared_ptr<const Scene> running, Snapshot before, SphereTable spheres,
         std::span<const Command> commands);

    /// Pushes spheres out of the way of new obstacles, and of those that were put somewhere.
    /// Overlaps within `allowance` stay.
    void make_room(const World& world, double allowance);
    /// To be called once every sphere has its last place.
    void note_changes(const Snapshot& before);

    std::shared_ptr<const Scene> scene;
    Snapshot state;
    SphereTable table;
    Revision revision;
    std::vector<std::int64_t> added;  ///< The ids of new spheres.
    bool changes_run = false;         ///< Not if it is only of a title, or of the view.

private:
    void follow_rules(std::span<const Command> commands);
    void follow_group(const KeyRef& key);
    [[nodiscard]] std::vector<std::size_t> rows_for(std::span<const std::int64_t> ids) const;

    void carry_out(const SetKey& command);
    void carry_out(const RemoveEntry& command);
    /// It needs a restart, so it never comes here.
    static void carry_out(const StretchBox& /*command*/) {}
    /// It is a matter of the rules alone.
    static void carry_out(const GlideObstacle& /*command*/) {}
    void carry_out(const AddSpheres& command);
    void carry_out(const UpdateSpheres& command);
    void carry_out(const RemoveSpheres& command);
    void carry_out(const ReverseMotion& command);
    void carry_out(const ScaleTemperature& command);

    std::vector<std::int64_t> placed_;  // The ids of spheres that got a new place or size.
};

}  // namespace carom
