#pragma once

#include "carom/simulation.hpp"
#include "model/groups.hpp"
#include "model/waypoint.hpp"
#include "physics/contact/collision.hpp"

namespace carom {

class Engine;

/// The stretch that can be scrubbed through: in simulated time, or in the frames of a file.
struct Timeline {
    double start = 0;
    double end = 0;
    double position = 0;
    std::vector<double> edits;
    std::size_t bytes = 0;  ///< Of the checkpoints, with those for undo.
    bool can_undo = false;
    bool can_redo = false;
    bool is_file = false;
    bool is_growing = false;  ///< More of the file's frames are being found.
};

/// A run or a file at one moment, with what a viewer shows beside it.
struct Frame {
    Snapshot snapshot;
    Measurements measurements;  ///< Averages cover about the last second of playback.
    double averaged_time = 0;   ///< What that is in simulated time.
    std::string_view solver_reason;
    double pace = 0;  ///< Simulated time for a second of real time.
    /// Changes with each restart and each scene that is opened, but not with edits or rewinding.
    std::uint64_t run = 0;
    Timeline timeline;
    std::shared_ptr<const Engine> engine;  ///< A copy of the run, if that was asked for.
    std::optional<Collision> collision;    ///< The one that the run has stopped on.
    std::shared_ptr<const Scene> scene;    ///< As it was at this moment. Its view means nothing.
    /// Where what is left of the scene's import, and then of each fill, lies in the snapshot.
    std::vector<Group> groups;
    /// These name the last edit of the scene, and the last edit of the spheres that the scene does
    /// not hold. Each is 0 if there is none.
    std::uint64_t scene_edit = 0;
    std::uint64_t sphere_edit = 0;
    std::uint64_t revision = 0;  ///< Of the last edit that the runner has answered.
    bool left_a_file = false;    ///< It was simulated from a frame of a file of several.
    Waypoints passed;            ///< The last moments before it, in a small scene.

    /// The mean force of the spheres on an obstacle, once some time has passed.
    [[nodiscard]] std::optional<Vec3> load_on(std::size_t obstacle) const {
        const std::vector<BoundaryForce>& forces = measurements.forces;
        const std::size_t count = snapshot.obstacles.size();
        if (obstacle >= count || forces.size() < count) return std::nullopt;
        return forces[forces.size() - count + obstacle].force;
    }
};

}  // namespace carom
