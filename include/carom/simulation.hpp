#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "carom/scene.hpp"

namespace carom {

/// The spheres in one sensor now, and their entries since measuring began.
struct SensorCount {
    std::string name;
    std::int64_t inside = 0;
    std::int64_t entered = 0;  ///< Starting inside is not entering.
};

/// The mean force of the spheres on a wall or an obstacle.
struct BoundaryForce {
    std::string name;  ///< Such as "y_low", or an obstacle's.
    std::optional<Vec3> force;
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
    std::vector<SensorCount> sensors;   ///< In the scene's order.
    std::vector<BoundaryForce> forces;  ///< The walls that the box has, then the obstacles.
    std::optional<Mat3> stress;         ///< `stress[i][j]` is the flux of momentum j along axis i.
    std::optional<double> coordination;
    double free_volume = 0;
    std::int64_t inserted = 0;  ///< By all inlets.
    std::int64_t removed = 0;   ///< By all outlets.
    std::optional<double> diffusion;
};

/// One impact of the sphere `id`.
struct CollisionEvent {
    double time = 0;
    std::int64_t id = 0;
    Partner other;
    Vec3 point{0};
    Vec3 normal{0};   ///< Of unit length, from the sphere toward the other.
    Vec3 impulse{0};  ///< On the sphere `id`, friction included.
};

/// New values for the sphere `id`. What is left out stays as it is.
struct SphereUpdate {
    std::int64_t id = 0;
    std::optional<Vec3> position;
    std::optional<Vec3> velocity;
    std::optional<Vec3> spin;
    std::optional<double> radius;
    std::optional<double> mass;
    std::optional<int> type;
    std::optional<int> material;  ///< As in `Particle`.

    bool operator==(const SphereUpdate&) const = default;
};

/// A scene key and its value, both written as for `--set`. An empty value removes the key, or an
/// entry of a list such as "obstacle.0".
struct Setting {
    std::string key;
    std::string value;
};

/// Told now and then what share of a long job is done. It may throw to cancel the job.
using ProgressCallback = std::function<void(double share)>;

/// A running scene. A copy is a checkpoint: it has the same future as the original, to the bit.
class Simulation {
public:
    /// Places the spheres. `threads` never changes a result; 0 takes all cores.
    /// Throws `Error` for a scene that is out of range or does not fit its box.
    explicit Simulation(const Scene& scene, int threads = 0);
    Simulation(const Scene& scene, int threads, const ProgressCallback& placing);
    Simulation(const Simulation& other);
    Simulation(Simulation&& other) noexcept;
    Simulation& operator=(Simulation other) noexcept;
    ~Simulation();

    /// Simulates a further `duration`. The stepped solver stops at the nearest whole step, and
    /// makes up the difference next time. Throws `Error` if the spheres jam.
    void advance(double duration);
    /// The same run to the bit, with every impact on the way, in order of time.
    [[nodiscard]] std::vector<CollisionEvent> advance_with_collisions(double duration);
    /// Works toward a time on the scene's clock for a few milliseconds, and returns whether it has
    /// arrived. How a run is cut into calls never changes it. Impacts are appended to `collisions`.
    bool advance_toward(double time, std::vector<CollisionEvent>* collisions = nullptr);
    /// The time that `advance(duration)` would aim for.
    [[nodiscard]] double time_after(double duration) const;
    /// Starts counts and averages afresh, as after a warm-up.
    void reset_measurements();

    // Edits. The run goes on from the change, whose energy counts as `added_energy`. Spheres in the
    // way are pushed aside. An edit that throws `Error` has changed nothing.

    /// Returns the ids that the new spheres get. An id is never used twice.
    std::vector<std::int64_t> add(std::span<const Particle> spheres);
    std::int64_t add(const Particle& sphere) { return add(std::span(&sphere, 1)).front(); }
    void update(std::span<const SphereUpdate> changes);
    void update(const SphereUpdate& change) { update(std::span(&change, 1)); }
    void remove(std::span<const std::int64_t> ids);
    void remove(std::int64_t id) { remove(std::span(&id, 1)); }
    /// Sets several keys as one edit, as a new obstacle needs. Keys that only a new start can
    /// follow, such as `fill.count`, are refused.
    void set(const std::vector<Setting>& settings);
    void set(std::string_view key, std::string_view value) {
        set(std::vector{Setting{std::string(key), std::string(value)}});
    }

    /// On the scene's clock.
    [[nodiscard]] double time() const;
    /// Counts and averages run from the start, or from the last reset. It never changes the run.
    [[nodiscard]] Measurements measure() const;
    /// The same, but averages cover only the time since the last call, as in a row of the log.
    Measurements measure_lap();
    /// The scene that it started from, with the keys that have been set since.
    [[nodiscard]] const Scene& scene() const;
    /// A copy of the present state, with its lasting contacts. It never changes the run.
    [[nodiscard]] Snapshot snapshot() const;
    /// What had to be changed so far, such as overlapping spheres moved apart or a piston stalled.
    [[nodiscard]] const std::vector<std::string>& notes() const;

    /// Saves the present state in any format that `save_state` writes. A `.carom` file takes the
    /// whole run: `Simulation(load_scene(file))` has the same measurements and the same future.
    void save(const std::filesystem::path& file, std::vector<std::string>* notes = nullptr) const;
    /// The scene that such a `.carom` file would give, without the file.
    [[nodiscard]] Scene continuation() const;

private:
    struct Implementation;
    std::unique_ptr<Implementation> implementation_;
};

}  // namespace carom
