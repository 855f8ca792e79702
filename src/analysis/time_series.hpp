#pragma once

#include <span>

#include "analysis/displacements.hpp"
#include "analysis/theory.hpp"
#include "carom/simulation.hpp"

namespace carom {

/// Up to this many sensors are plotted over time, and more as bars.
inline constexpr std::size_t most_sensors_over_time = 5;

/// Whether these measure a file's frame, which does not say by which rules it was made.
[[nodiscard]] inline bool from_a_file(const Measurements& measured) {
    return measured.solver.empty();
}

/// One moment of a run, with what theory expected then.
struct Sample {
    struct OfSpecies {
        std::optional<int> material;
        double kinetic_energy = 0;
        double temperature = 0;
        std::optional<double> msd;
        std::optional<double> expected_msd;
    };

    Measurements measured;  ///< Without its sensors, if they are many.
    std::vector<OfSpecies> species;
    std::optional<theory::Prediction> temperature;
    std::optional<theory::Prediction> pressure;
    double averaged_time = 0;
};

/// A run's samples from its start. A long run is thinned evenly, so memory is bounded.
class TimeSeries {
public:
    static constexpr std::size_t most_samples = 2000;

    /// It replaces what was recorded at that time or later.
    void record(const Snapshot& snapshot, const Measurements& measured, const Mixture& mixture,
                double averaged_time = 0);
    /// Forgets all from `time` on.
    void cut_back(double time);

    [[nodiscard]] std::span<const Sample> samples() const { return samples_; }

private:
    void append(Sample sample);

    std::vector<Sample> samples_;
    double spacing_ = 0;  // The least time between samples, but for the newest.
    Displacements displacements_;
};

}  // namespace carom
