#pragma once

#include "analysis/chart.hpp"
#include "analysis/time_series.hpp"

// Charts of a run so far. Each needs at least one sample; `mixture` is that of the last.

namespace carom {

[[nodiscard]] Chart energy_chart(std::span<const Sample> samples, const Mixture& mixture);
[[nodiscard]] Chart temperature_chart(std::span<const Sample> samples, const Mixture& mixture);
[[nodiscard]] Chart pressure_chart(std::span<const Sample> samples, const Mixture& mixture);
[[nodiscard]] Chart displacement_chart(std::span<const Sample> samples, const Mixture& mixture);
/// Each average of the pressure against its volume, with the ideal gas.
[[nodiscard]] Chart pressure_volume_chart(std::span<const Sample> samples, const Snapshot& now,
                                          const Mixture& mixture);
/// A few sensors over time, or many as bars of their `present` counts. Where spheres come and go,
/// it also counts those.
[[nodiscard]] Chart sensor_chart(std::span<const Sample> samples, const Snapshot& snapshot,
                                 std::span<const SensorCount> present);

/// A row for each sample, and no series yet.
[[nodiscard]] Chart chart_over_time(std::span<const Sample> samples, std::string y_name);

/// `series`, with the values that `read` finds in the samples.
template <class Read>
[[nodiscard]] Series filled(Series series, std::span<const Sample> samples, Read read) {
    for (const Sample& sample : samples) series.values.emplace_back(read(sample));
    return series;
}

}  // namespace carom
