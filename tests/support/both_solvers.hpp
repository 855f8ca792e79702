#pragma once

#include "support/line_scene.hpp"

namespace carom::test {

/// Each solver, with its tolerance on velocities and on the ledger.
inline constexpr std::array solver_tolerances{std::pair{"exact", 1e-9}, std::pair{"stepped", 1e-3}};

/// For tests that run once in each solver. Instantiate them with `solver_names`.
class InEachSolver : public testing::TestWithParam<std::string> {
protected:
    static Scene scene(const std::string& settings) {
        return scene_with(settings + " physics.solver=" + GetParam());
    }

    static bool is_exact() { return GetParam() == "exact"; }
    static double tolerance() { return solver_tolerances[is_exact() ? 0 : 1].second; }
};

inline const auto solver_names = testing::Values("exact", "stepped");

/// An experiment along a line that both solvers must get right, each to its own accuracy.
class InBothSolvers : public AlongALine {
protected:
    /// Calls `check(scene, tolerance on velocities)` for each solver.
    template <class Check>
    static void in_each_solver(const Scene& scene, Check check) {
        for (const auto& [solver, tolerance] : solver_tolerances) {
            SCOPED_TRACE(solver);
            check(scene_with(std::string("physics.solver=") + solver, scene), tolerance);
        }
    }
};

}  // namespace carom::test
