#pragma once

#include <span>

#include "analysis/displacements.hpp"
#include "analysis/theory.hpp"
#include "carom/simulation.hpp"

namespace carom {

/// Up to this many sensors are plotted over time, and more as bars.
inline constexpr std::size_t most_sensors_over_time = 5;

/// Up to this many spheres are all followed. Of more, only the selected one is.
inline constexpr std::size_t most_followed = 30;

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

    /// A sphere that is followed, with its position unwrapped.
    struct Followed {
        std::int64_t id = 0;
        Vec3 position{0};
        Vec3 velocity{0};
        double mass = 0;
    };

    /// The top of a free flight.
    struct Peak {
        std::int64_t id = 0;
        double time = 0;
        Vec3 position{0};
        std::uint64_t edit = 0;
    };

    /// The gas during the time that the pressure is averaged over.
    struct MeanState {
        double from = 0;
        double volume = 0;
        double count = 0;
    };

    [[nodiscard]] const Followed* find(std::int64_t id) const;

    Measurements measured;  ///< Without its sensors, if they are many.
    std::vector<OfSpecies> species;
    std::optional<theory::Prediction> temperature;
    std::optional<theory::Prediction> pressure;
    double averaged_time = 0;
    std::uint64_t edit = 0;
    std::vector<Followed> followed;
    std::vector<Peak> peaks;  ///< Since the sample before.
    std::optional<MeanState> mean_state;
};

/// What a sample needs to know besides the run's state.
struct SampleOptions {
    double averaged_time = 0;
    std::uint64_t edit = 0;  ///< Names the last edit. It grows along a run.
    std::optional<std::int64_t> selected;
};

/// A run's samples from its start. A long run is thinned evenly, so memory is bounded.
class TimeSeries {
public:
    static constexpr std::size_t most_samples = 2000;

    /// From now on it is never thinned.
    void keep_all() { keeps_all_ = true; }

    /// It replaces what was recorded at that time or later.
    void record(const Snapshot& snapshot, const Measurements& measured, const Mixture& mixture,
                const SampleOptions& options = {});
    /// Sets all from `time` on aside.
    void cut_back(double time);
    /// Brings back what was set aside before `time`, if the run has jumped over it unchanged.
    void skip_to(double time, std::uint64_t edit);

    [[nodiscard]] std::span<const Sample> samples() const { return samples_; }

    /// For a run that is never rewound. saved_samples.hpp has the rest.
    template <class Archive>
    void serialize(Archive& archive) {
        archive(samples_, spacing_, displacements_, displaced_since_);
    }

private:
    void add_species(Sample& sample, const Snapshot& snapshot, const Mixture& mixture);
    void append(Sample sample);

    std::vector<Sample> samples_;
    std::vector<Sample> ahead_;  // What rewinding has cut off, the latest first.
    double spacing_ = 0;         // The least time between samples, but for the newest.
    Displacements displacements_;
    double displaced_since_ = 0;
    bool keeps_all_ = false;
};

}  // namespace carom
