#include "analysis/mean_chart.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "carom/error.hpp"

namespace carom {

void MeanChart::add(const Chart& moment) {
    if (!moment.series.empty() && !spans_.empty() && moment.x_name != x_name_) {
        throw Error(fmt::format("some frames give the {}, and others the {}; set view.up", x_name_,
                                moment.x_name));
    }
    moments_ += 1;
    if (!moment.series.empty() || spans_.empty()) remarks_ = moment.remarks;
    if (moment.series.empty()) return;
    x_name_ = moment.x_name;
    y_name_ = moment.y_name;
    const auto bins = static_cast<std::uint32_t>(moment.x.size());
    if (bin_width() != moment.bin_width || spans_.back().bins != bins)
        spans_.push_back({moment.bin_width, bins});

    std::vector<Label> labels;
    for (const Series& series : moment.series) {
        // Two materials' names may give their pairs the same.
        if (std::ranges::count(labels, series.name, &Label::name) > 0) continue;
        labels.push_back({series.name, series.style});
        std::vector<Sum>& sums = spans_.back().series[series.name];
        sums.resize(bins);
        for (std::size_t bin = 0; bin < bins; ++bin) {
            if (series.values[bin]) sums[bin].add(*series.values[bin]);
        }
    }
    for (const Label& older : labels_) {
        if (std::ranges::count(labels, older.name, &Label::name) == 0) labels.push_back(older);
    }
    labels_ = std::move(labels);
    add_findings(moment);
}

void MeanChart::add_findings(const Chart& moment) {
    for (const Finding& finding : moment.findings) {
        auto known = std::ranges::find(findings_, finding.name, &MeanFinding::name);
        if (known == findings_.end()) known = findings_.insert(known, {finding.name, finding.kind});
        known->value.add(finding.value);
        if (finding.theory) known->theory.add(*finding.theory);
    }
}

std::vector<MeanChart::Sum> MeanChart::rebinned(const std::string& name,
                                                const SameBins& onto) const {
    std::vector<Sum> into(onto.bins);
    double moments_with_it = 0;
    for (const SameBins& span : spans_) {
        const auto found = span.series.find(name);
        if (found == span.series.end() || found->second.empty()) continue;
        const std::vector<Sum>& from = found->second;
        moments_with_it += from.front().weight;
        const double width = span.bin_width / onto.bin_width;
        for (std::size_t i = 0; i < from.size(); ++i) {
            const double low = static_cast<double>(i) * width;
            const double high = static_cast<double>(i + 1) * width;
            if (!(low >= 0 && low < onto.bins)) break;
            for (auto bin = static_cast<std::uint32_t>(low); bin < high && bin < onto.bins; ++bin) {
                const double share = std::min<double>(high, bin + 1) - std::max<double>(low, bin);
                into[bin].total += share * from[i].total;
                into[bin].weight += share * from[i].weight;
            }
        }
    }
    if (kind_ == Kind::correlation) return into;
    for (Sum& sum : into) sum.weight = kind_ == Kind::density ? moments_ : moments_with_it;
    return into;
}

Chart MeanChart::mean() const {
    Chart chart{.x_name = x_name_, .y_name = y_name_, .remarks = remarks_};
    if (spans_.empty()) return chart;
    const SameBins& onto = kind_ == Kind::correlation
                               ? spans_.back()
                               : *std::ranges::max_element(spans_, {}, &SameBins::reach);
    chart.set_bins(onto.bins, onto.bin_width);
    for (const Label& label : labels_) {
        Series series{label.name, label.style};
        for (const Sum& sum : rebinned(label.name, onto)) series.values.push_back(sum.mean());
        chart.add(std::move(series));
    }
    for (const MeanFinding& finding : findings_) {
        chart.findings.push_back(
            {finding.name, finding.value.mean().value_or(0), finding.theory.mean(), finding.kind});
    }
    return chart;
}

}  // namespace carom
