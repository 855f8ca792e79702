#include "analysis/time_charts.hpp"

#include "analysis/line_fit.hpp"
#include "base/translation.hpp"

namespace carom {
namespace {

using Samples = std::span<const Sample>;
using MaybeNumber = std::optional<double>;
using Law = std::optional<theory::Prediction> Sample::*;

template <class Member>
Series column(std::string name, Samples samples, Member Measurements::*member) {
    return filled({std::move(name)}, samples, [&](const Sample& s) { return s.measured.*member; });
}

template <class Member>
Series group_column(Series series, Samples samples, const Species& group,
                    Member Sample::OfSpecies::*member) {
    return filled(std::move(series), samples, [&](const Sample& sample) -> MaybeNumber {
        const auto found =
            std::ranges::find(sample.species, group.material, &Sample::OfSpecies::material);
        return found == sample.species.end() ? MaybeNumber() : (*found).*member;
    });
}

/// A series for each law that has applied.
void add_laws(Chart& chart, Samples samples, Law law) {
    std::vector<std::string_view> names;
    for (const Sample& sample : samples) {
        if (sample.*law && std::ranges::count(names, (sample.*law)->law) == 0) {
            names.push_back((sample.*law)->law);
        }
    }
    for (const std::string_view name : names) {
        chart.add(filled({tr(name), Series::Style::theory}, samples, [&](const Sample& s) {
            return s.*law && (s.*law)->law == name ? MaybeNumber((s.*law)->value) : MaybeNumber();
        }));
    }
}

Samples later_half(Samples samples) {
    const double middle = (samples.front().measured.time + samples.back().measured.time) / 2;
    while (samples.size() > 1 && samples.front().measured.time < middle) {
        samples = samples.subspan(1);
    }
    return samples;
}

/// That of its mean, from the scatter of the averages that share no time.
MaybeNumber error_of_pressure(Samples samples) {
    constexpr double fewest = 5;
    double count = 0;
    double mean = 0;
    double squares = 0;
    const Sample* last = nullptr;
    for (const Sample& sample : samples) {
        const MaybeNumber pressure = sample.measured.pressure;
        if (!pressure || sample.averaged_time == 0) continue;
        if (last && (pressure == last->measured.pressure ||
                     sample.measured.time - last->measured.time < 0.9 * sample.averaged_time)) {
            continue;
        }
        last = &sample;
        const double offset = *pressure - mean;
        mean += offset / ++count;
        squares += offset * (*pressure - mean);
    }
    return count < fewest ? MaybeNumber() : std::sqrt(squares / (count - 1) / count);
}

/// The slope of the straight line that fits the later half of a series best.
MaybeNumber late_slope(const Chart& chart, const Series& series) {
    const double middle = (chart.x.front() + chart.x.back()) / 2;
    LineFit line;
    for (std::size_t i = 0; i < chart.x.size(); ++i) {
        if (chart.x[i] >= middle && series.values[i]) line.add({chart.x[i], *series.values[i]});
    }
    return line.slope();
}

}  // namespace

Chart chart_over_time(Samples samples, std::string y_name) {
    Chart chart{tr("time"), std::move(y_name)};
    for (const Sample& sample : samples) chart.x.push_back(sample.measured.time);
    return chart;
}

Chart energy_chart(Samples samples, const Mixture& mixture) {
    Chart chart = chart_over_time(samples, tr("energy"));
    chart.add(column(tr("kinetic"), samples, &Measurements::kinetic_energy));
    const Measurements& now = samples.back().measured;
    if (from_a_file(now)) {
        chart.remarks.emplace_back(tr("A file holds no ledger, only velocities."));
        return chart;
    }
    for (const auto& [name, member] :
         {std::pair{tr("potential"), &Measurements::potential_energy},
          std::pair{tr("dissipated"), &Measurements::dissipated_energy},
          std::pair{tr("added"), &Measurements::added_energy}}) {
        Series series = column(name, samples, member);
        series.hidden =
            std::ranges::all_of(series.values, [](MaybeNumber value) { return value == 0; });
        chart.add(std::move(series));
    }
    chart.add(filled({tr("balance"), Series::Style::theory}, samples, [](const Sample& sample) {
        const Measurements& m = sample.measured;
        return m.kinetic_energy + m.potential_energy + m.dissipated_energy - m.added_energy;
    }));
    // With more materials than these, the ledger would be lost among them.
    if (mixture.species.size() == 2 || mixture.species.size() == 3) {
        for (const Species& group : mixture.species) {
            chart.add(
                group_column({.name = tr("kinetic, {}", group.name), .material = group.material},
                             samples, group, &Sample::OfSpecies::kinetic_energy));
        }
    }
    chart.findings = {{tr("Impacts, with those on walls"),
                       static_cast<double>(now.collisions + now.wall_collisions),
                       {},
                       Finding::Kind::count},
                      {tr("Drift of the balance"), now.energy_error}};
    chart.remarks.emplace_back(tr("Balance = kinetic + potential + dissipated − added."));
    return chart;
}

Chart temperature_chart(Samples samples, const Mixture& mixture) {
    Chart chart = chart_over_time(samples, tr("temperature"));
    chart.add(column(tr("temperature"), samples, &Measurements::temperature));
    for (const Species& group : mixture.species) {
        if (mixture.species.size() == 1) break;
        chart.add(group_column({.name = group.name, .material = group.material}, samples, group,
                               &Sample::OfSpecies::temperature));
    }
    add_laws(chart, samples, &Sample::temperature);
    const Sample& now = samples.back();
    if (now.temperature && now.measured.temperature) {
        const MaybeNumber first = samples.front().measured.temperature;
        chart.logarithmic = *now.measured.temperature > 0 && first > 30 * *now.measured.temperature;
        chart.findings.push_back({tr("Now, against {}", tr(now.temperature->law)),
                                  *now.measured.temperature, now.temperature->value});
        if (mixture.space.wall_area() > 0 && now.temperature->law != theory::thermal_walls) {
            chart.remarks.push_back(tr(theory::bulk_only));
        }
        if (now.temperature->law == theory::haff) {
            chart.remarks.emplace_back(
                tr("The law holds until currents and clusters slow the cooling."));
        }
    }
    return chart;
}

Chart pressure_chart(Samples samples, const Mixture& mixture) {
    Chart chart = chart_over_time(samples, tr("pressure"));
    // An average over a mere moment may be anything, and would set the whole scale.
    const double briefest =
        1e-3 * std::ranges::max(samples, {}, &Sample::averaged_time).averaged_time;
    for (const auto& [name, member] :
         {std::pair{tr("pressure"), &Measurements::pressure},
          std::pair{tr("on the walls"), &Measurements::wall_pressure}}) {
        chart.add(filled({name}, samples, [briefest, which = member](const Sample& sample) {
            return sample.averaged_time < briefest ? MaybeNumber() : sample.measured.*which;
        }));
    }
    add_laws(chart, samples, &Sample::pressure);
    const Sample& now = samples.back();
    if (!now.measured.pressure) {
        chart.remarks.emplace_back(
            from_a_file(now.measured)
                ? tr("A file holds no impacts. Simulate it to get a pressure.")
                : tr("Pressure is an average over time, so let some pass."));
        return chart;
    }
    if (!now.pressure) {
        chart.remarks.emplace_back(tr(
            "Theory needs a fluid or a crystal with one restitution, and no gravity, friction or "
            "obstacles."));
        return chart;
    }
    Vec2 mean{0};
    double count = 0;
    for (const Sample& sample : later_half(samples)) {
        if (!sample.measured.pressure || !sample.pressure) continue;
        mean += (Vec2{*sample.measured.pressure, sample.pressure->value} - mean) / ++count;
    }
    chart.findings.push_back({tr("Later half, against {}", tr(now.pressure->law)), mean.x, mean.y});
    if (const MaybeNumber error = error_of_pressure(later_half(samples)); error && mean.x > 0)
        chart.findings.push_back(
            {tr("Its standard error"), *error / mean.x, {}, Finding::Kind::share});
    if (mixture.space.wall_area() > 0) chart.remarks.push_back(tr(theory::bulk_only));
    return chart;
}

Chart displacement_chart(Samples samples, const Mixture& mixture) {
    Chart chart = chart_over_time(samples, tr("mean squared displacement"));
    const bool mixed = mixture.species.size() > 1;
    for (const Species& group : mixture.species) {
        const std::string suffix = mixed ? ", " + group.name : "";
        const std::optional<int> material = mixed ? group.material : std::nullopt;
        Series measured =
            group_column({.name = mixed ? group.name : tr("measured"), .material = material},
                         samples, group, &Sample::OfSpecies::msd);
        Series expected = group_column({"Enskog" + suffix, Series::Style::theory, {}, material},
                                       samples, group, &Sample::OfSpecies::expected_msd);
        if (const MaybeNumber slope = late_slope(chart, measured)) {
            const double to_coefficient = 0.5 / mixture.space.dimensions;
            Finding finding{tr("Diffusion") + suffix, *slope * to_coefficient};
            const MaybeNumber theirs =
                expected.values.back() ? late_slope(chart, expected) : MaybeNumber();
            if (theirs) finding.theory = *theirs * to_coefficient;
            chart.findings.push_back(std::move(finding));
        }
        // Heavy spheres in a bath would lie flat along the axis.
        measured.hidden = expected.hidden =
            std::ranges::any_of(mixture.species, [&](const Species& other) {
                return other.mean_mass() > 5 * group.mean_mass() && other.count() < group.count();
            });
        chart.add(std::move(measured));
        chart.add(std::move(expected));
    }
    if (mixture.space.wall_area() > 0) {
        chart.remarks.emplace_back(
            tr("The theory is for the bulk. Walls put an end to the spreading."));
    } else if (mixture.space.dimensions == 2) {
        chart.remarks.emplace_back(
            tr("Discs outrun Enskog's theory, on currents that they stir up."));
    }
    return chart;
}

}  // namespace carom
