#include <algorithm>

#include "analysis/line_fit.hpp"
#include "analysis/time_charts.hpp"
#include "base/translation.hpp"

namespace carom {
namespace {

/// The gas, averaged over one stretch of time.
struct GasPoint {
    double volume = 0;
    double count = 0;
    double temperature = 0;
    double pressure = 0;
    std::optional<double> wall_pressure;
    double duration = 0;
};

/// A point for each stretch that was averaged, in order of time.
std::vector<GasPoint> gas_points(std::span<const Sample> samples) {
    std::vector<GasPoint> points;
    const Sample* last = nullptr;
    for (const Sample& sample : samples) {
        const Measurements& m = sample.measured;
        if (!sample.mean_state || !m.mean_temperature) continue;
        const auto [from, volume, count] = *sample.mean_state;
        // An average that has grown longer replaces the shorter.
        if (last && std::abs(from - last->mean_state->from) <= 1e-6 * (m.time - from))
            points.pop_back();
        points.push_back({volume, count, *m.mean_temperature, m.pressure.value_or(0),
                          m.wall_pressure, sample.averaged_time});
        last = &sample;
    }
    if (points.empty()) return points;
    // One that an edit has cut short may be anything.
    std::vector<GasPoint> by_duration = points;
    std::ranges::sort(by_duration, {}, &GasPoint::duration);
    const double briefest = 0.2 * by_duration[points.size() / 2].duration;
    std::erase_if(points, [&](const GasPoint& point) { return point.duration < briefest; });
    return points;
}

/// Of log P against log V, once the volume has changed enough to tell.
std::optional<double> exponent_of(std::span<const GasPoint> points) {
    if (points.size() < 3) return std::nullopt;
    const auto [least, greatest] = std::ranges::minmax(points, {}, &GasPoint::volume);
    if (greatest.volume < 1.3 * least.volume) return std::nullopt;
    LineFit line;
    for (const GasPoint& point : points)
        line.add({std::log(point.volume), std::log(point.pressure)});
    return line.slope();
}

/// What the gas would do if only its volume changed from now on.
struct IdealGas {
    double count;
    double temperature;
    double volume;
    double exponent;  ///< P goes with V to this power: −1 between thermal walls.

    [[nodiscard]] double temperature_at(double other_volume) const {
        return temperature * std::pow(other_volume / volume, exponent + 1);
    }
    /// Real spheres heat faster than points, and thermal walls lag, so this is generous.
    [[nodiscard]] bool passes(const GasPoint& point) const {
        const double change = std::abs(std::log(point.volume / volume));
        return std::abs(point.count / count - 1) < 0.03 &&
               std::abs(std::log(point.temperature / temperature_at(point.volume))) <
                   0.15 + (exponent == -1 ? 0 : 0.3 * change);
    }
};

/// Rows for the points and, between them, enough for smooth curves. Returns each row's point.
std::vector<const GasPoint*> lay_out_rows(Chart& chart, std::span<const GasPoint> points,
                                          double volume_now) {
    constexpr int curve_rows = 60;
    std::vector<std::pair<double, const GasPoint*>> rows;
    double least = volume_now;
    double greatest = volume_now;
    for (const GasPoint& point : points) {
        rows.emplace_back(point.volume, &point);
        least = std::min(least, point.volume);
        greatest = std::max(greatest, point.volume);
    }
    least = std::min(0.8 * least, 0.4 * greatest);
    for (int i = 0; i <= curve_rows; ++i) {
        rows.emplace_back(least * std::pow(1.3 * greatest / least, 1.0 * i / curve_rows), nullptr);
    }
    std::ranges::stable_sort(rows, {}, [](const auto& row) { return row.first; });
    std::vector<const GasPoint*> of_rows;
    for (const auto& [volume, point] : rows) {
        chart.x.push_back(volume);
        of_rows.push_back(point);
    }
    return of_rows;
}

}  // namespace

Chart pressure_volume_chart(std::span<const Sample> samples, const Snapshot& now,
                            const Mixture& mixture) {
    const Measurements& measured = samples.back().measured;
    if (from_a_file(measured))
        return {.remarks = {tr("A file holds no impacts. Simulate it to get a pressure.")}};
    const int dimensions = mixture.space.dimensions;
    const bool is_held = now.box.temperature && mixture.space.wall_area() > 0;
    const IdealGas gas{mixture.all.count(), is_held ? *now.box.temperature : mixture.temperature(),
                       measured.free_volume, is_held ? -1 : -1 - 2.0 / dimensions};
    const std::vector<GasPoint> points = gas_points(samples);

    Chart chart{dimensions == 2 ? tr("area") : tr("volume"), tr("pressure")};
    chart.x_from_zero = true;
    Series present{tr("measured"), Series::Style::points};
    Series earlier{tr("with another N or T"), Series::Style::points};
    Series walls{.name = tr("on the walls"), .style = Series::Style::points, .hidden = true};
    Series ideal{is_held ? tr("ideal gas, P = NT/V") : tr("ideal gas, insulated"),
                 Series::Style::theory};
    const std::vector<const GasPoint*> rows = lay_out_rows(chart, points, gas.volume);
    for (std::size_t row = 0; row < rows.size(); ++row) {
        for (Series* series : {&present, &earlier, &walls}) series->values.emplace_back();
        ideal.values.emplace_back(gas.count * gas.temperature_at(chart.x[row]) / chart.x[row]);
        if (!rows[row]) continue;
        (gas.passes(*rows[row]) ? present : earlier).values.back() = rows[row]->pressure;
        walls.values.back() = rows[row]->wall_pressure;
    }
    // It keeps its colour while it has no points.
    chart.series.push_back(std::move(present));
    for (Series* series : {&earlier, &walls, &ideal}) chart.add(std::move(*series));

    std::vector<GasPoint> alike = points;
    std::erase_if(alike, [&](const GasPoint& point) { return !gas.passes(point); });
    if (const auto exponent = exponent_of(alike)) {
        chart.findings.push_back({tr("P goes with V to the power"), *exponent, gas.exponent});
        if (*exponent < 1.05 * gas.exponent)
            chart.remarks.emplace_back(tr("A quick piston heats the gas more than a slow one."));
    } else {
        chart.remarks.emplace_back(tr("Change the volume slowly, and points trace the curve."));
    }
    if (mixture.packing() > 0.01)
        chart.remarks.emplace_back(tr("Spheres take up room, so they press harder than points."));
    return chart;
}

}  // namespace carom
