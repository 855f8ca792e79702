#include "analysis/time_charts.hpp"
#include "base/translation.hpp"
#include "model/materials.hpp"

namespace carom {
namespace {

std::optional<int> material_of(const Sensor& sensor, const Snapshot& snapshot) {
    if (!sensor.material) return std::nullopt;
    return material_number(snapshot.materials, sensor.material, "sensor");
}

bool has_inflow(const Sample& now, const Snapshot& snapshot) {
    return !snapshot.inlets.empty() || now.measured.inserted > 0;
}

bool has_outflow(const Sample& now, const Snapshot& snapshot) {
    return !snapshot.outlets.empty() || now.measured.removed > 0;
}

void add_flows(Chart& chart, std::span<const Sample> samples, const Snapshot& snapshot) {
    const auto add = [&](const char* name, std::int64_t Measurements::*member) {
        chart.add(filled({name}, samples, [&](const Sample& sample) {
            return static_cast<double>(sample.measured.*member);
        }));
    };
    const bool fills = has_inflow(samples.back(), snapshot);
    const bool drains = has_outflow(samples.back(), snapshot);
    if (!fills && !drains) return;
    add(tr("in the box"), &Measurements::spheres);
    if (fills) add(tr("put in"), &Measurements::inserted);
    if (drains) add(tr("taken out"), &Measurements::removed);
}

Chart counts_over_time(std::span<const Sample> samples, const Snapshot& snapshot) {
    Chart chart = chart_over_time(samples, tr("spheres"));
    for (const Sensor& sensor : snapshot.sensors) {
        const auto column = [&](const std::string& suffix, std::int64_t SensorCount::*member) {
            const Series empty{.name = tr_scene(sensor.name) + suffix,
                               .material = material_of(sensor, snapshot)};
            return filled(empty, samples, [&](const Sample& sample) -> std::optional<double> {
                const auto& counts = sample.measured.sensors;
                const auto found = std::ranges::find(counts, sensor.name, &SensorCount::name);
                if (found == counts.end()) return std::nullopt;
                return static_cast<double>((*found).*member);
            });
        };
        chart.add(column(std::string(", ") + tr("inside"), &SensorCount::inside));
        Series entered = column(std::string(", ") + tr("entered"), &SensorCount::entered);
        // It grows without end, and would dwarf the rest. A lone sensor is likely to be a gate.
        entered.hidden = snapshot.sensors.size() > 1;
        chart.add(std::move(entered));
    }
    add_flows(chart, samples, snapshot);
    return chart;
}

/// The axis along which the sensors stand side by side, in their order, as a row of bins.
std::optional<int> row_axis(std::span<const Sensor> sensors) {
    for (int axis = 0; axis < 3; ++axis) {
        const auto out_of_line = [&](const Sensor& a, const Sensor& b) {
            const double width = a.region.high[axis] - a.region.low[axis];
            return !(width > 0 && b.region.low[axis] >= a.region.high[axis] - 0.01 * width) ||
                   a.material != b.material;
        };
        if (std::ranges::adjacent_find(sensors, out_of_line) == sensors.end()) return axis;
    }
    return std::nullopt;
}

/// The normal distribution that has the counts' own mean and spread.
void add_bell_curve(Chart& chart, std::span<const Sensor> sensors,
                    std::span<const SensorCount> counts, int axis) {
    const auto middle = [&](std::size_t i) {
        return (sensors[i].region.low[axis] + sensors[i].region.high[axis]) / 2;
    };
    double total = 0;
    double mean = 0;
    double variance = 0;
    for (std::size_t i = 0; i < counts.size(); ++i) {
        const auto count = static_cast<double>(counts[i].inside);
        if (count == 0) continue;
        const double offset = middle(i) - mean;
        total += count;
        mean += offset * (count / total);
        variance += count * offset * (middle(i) - mean);
    }
    if (!(variance > 0)) return;
    // Sheppard's correction: moving each sphere to the middle of its bin adds to the variance.
    const std::size_t last = counts.size() - 1;
    const double pitch = (middle(last) - middle(0)) / static_cast<double>(last);
    const double deviation =
        std::sqrt(std::max(variance / total - pitch * pitch / 12, variance / total / 2));

    Series bell{tr("bell curve"), Series::Style::theory};
    const auto share_below = [&](double place) {
        return theory::normal_share_below((place - mean) / deviation);
    };
    double gap = -share_below(middle(0) - pitch / 2);
    double widest = 0;
    for (std::size_t i = 0; i <= last; ++i) {
        const double low = (middle(i) + (i > 0 ? middle(i - 1) : middle(i) - pitch)) / 2;
        const double high = (middle(i) + (i < last ? middle(i + 1) : middle(i) + pitch)) / 2;
        const double share = share_below(high) - share_below(low);
        bell.values.emplace_back(total * share);
        gap += static_cast<double>(counts[i].inside) / total - share;
        widest = std::max(widest, std::abs(gap));
    }
    chart.add(std::move(bell));
    chart.findings = {{tr("Spheres"), total, {}, Finding::Kind::count},
                      {tr("Mean {}", "xyz"[axis]), mean},
                      {tr("Standard deviation"), deviation},
                      {tr("Gap to the bell curve"), widest, {}, Finding::Kind::share}};
}

Chart counts_as_bars(std::span<const Sensor> sensors, std::span<const SensorCount> counts) {
    Chart chart{tr("sensor"), tr("spheres")};
    chart.set_bins(counts.size(), 1);
    Series inside{tr("inside"), Series::Style::bars};
    Series entered{.name = tr("entered"), .style = Series::Style::bars, .hidden = true};
    for (const SensorCount& count : counts) {
        chart.names.push_back(tr_scene(count.name));
        inside.values.emplace_back(count.inside);
        entered.values.emplace_back(count.entered);
    }
    chart.series = {std::move(inside), std::move(entered)};
    if (const auto axis = row_axis(sensors)) add_bell_curve(chart, sensors, counts, *axis);
    return chart;
}

}  // namespace

Chart sensor_chart(std::span<const Sample> samples, const Snapshot& snapshot,
                   std::span<const SensorCount> present) {
    const bool has_flows =
        has_inflow(samples.back(), snapshot) || has_outflow(samples.back(), snapshot);
    if ((present.empty() && !has_flows) || present.size() != snapshot.sensors.size()) {
        return {.remarks = {tr("There are no sensors. A [[sensor]] in the scene's file counts the "
                               "spheres in a region.")}};
    }
    return present.size() > most_sensors_over_time ? counts_as_bars(snapshot.sensors, present)
                                                   : counts_over_time(samples, snapshot);
}

}  // namespace carom
