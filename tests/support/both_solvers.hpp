#pragma once

#include "support/line_scene.hpp"

namespace carom::test {

/// An experiment along a line that both solvers must get right, each to its own accuracy.
class InBothSolvers : public AlongALine {
protected:
    /// Calls `check(scene, tolerance on velocities)` for each solver.
    template <class Check>
    static void in_each_solver(const Scene& scene, Check check) {
        for (const auto& [solver, tolerance] : {std::pair{"exact", 1e-9}, {"stepped", 1e-3}}) {
            SCOPED_TRACE(solver);
            check(scene_with(std::string("physics.solver=") + solver, scene), tolerance);
        }
    }
};

[[nodiscard]] inline double mean_speed(const Snapshot& snapshot) {
    double sum = 0;
    for (const Particle& sphere : snapshot.spheres) sum += length(sphere.velocity);
    return sum / static_cast<double>(snapshot.spheres.size());
}

}  // namespace carom::test
