#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "carom/scene.hpp"

namespace carom {

/// The spheres in one sensor now, and their entries since measuring began.
struct SensorCount {
    std::string name;
    std::int64_t inside = 0;
    std::int64_t entered = 0;  ///< Starting inside is not entering.
};

/// The summary of a run, as docs/commands.md defines it. An undefined value is empty, never NaN.
struct Measurements {
    double time = 0;
    std::int64_t spheres = 0;
    std::string solver;
    std::int64_t collisions = 0;
    std::int64_t wall_collisions = 0;
    double kinetic_energy = 0;
    double potential_energy = 0;
    double dissipated_energy = 0;
    double added_energy = 0;
    double energy_error = 0;
    Vec3 momentum{0};
    std::optional<double> temperature;
    std::optional<double> mean_temperature;
    std::optional<double> pressure;
    std::optional<double> wall_pressure;
    std::optional<double> compressibility;
    std::optional<double> pressure_error;
    std::optional<double> compressibility_error;
    double volume = 0;
    double packing = 0;
    std::optional<double> msd;
    double max_overlap = 0;
    std::vector<SensorCount> sensors;  ///< In the scene's order.
};

/// A running scene. A copy is a checkpoint: it has the same future as the original, to the bit.
class Simulation {
public:
    /// Places the spheres. `threads` never changes a result; 0 takes all cores.
    /// Throws `Error` for a scene that is out of range or does not fit its box.
    explicit Simulation(const Scene& scene, int threads = 0);
    Simulation(const Simulation& other);
    Simulation(Simulation&& other) noexcept;
    Simulation& operator=(Simulation other) noexcept;
    ~Simulation();

    /// Simulates a further `duration`. The stepped solver stops at the nearest whole step, and
    /// makes up the difference next time. Throws `Error` if the spheres jam.
    void advance(double duration);
    /// Starts counts and averages afresh, as after a warm-up.
    void reset_measurements();

    /// On the scene's clock.
    [[nodiscard]] double time() const;
    /// Counts and averages run from the start, or from the last reset. It never changes the run.
    [[nodiscard]] Measurements measure() const;
    /// A copy of the present state. It never changes the run.
    [[nodiscard]] Snapshot snapshot() const;
    /// What had to be changed so far, such as overlapping spheres moved apart or a piston stalled.
    [[nodiscard]] const std::vector<std::string>& notes() const;

private:
    struct Implementation;
    std::unique_ptr<Implementation> implementation_;
};

}  // namespace carom
