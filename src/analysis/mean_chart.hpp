#pragma once

#include <cstdint>
#include <map>

#include "analysis/chart.hpp"

namespace carom {

/// Averages the binned charts of all of a run's moments, with equal weights. Where the bins change
/// on the way, as under a piston, each is shared out among the final bins that it overlaps.
class MeanChart {
public:
    /// What a moment says of the values that its chart does not have.
    enum class Kind : std::uint8_t {
        correlation,   ///< Nothing.
        distribution,  ///< They are 0 beyond its last bin.
        density        ///< They are 0, for a series that it lacks too.
    };

    explicit MeanChart(Kind kind = Kind::correlation) : kind_(kind) {}

    void add(const Chart& moment);
    [[nodiscard]] Chart mean() const;
    /// Of the last moment; 0 before the first.
    [[nodiscard]] double bin_width() const { return spans_.empty() ? 0 : spans_.back().bin_width; }

    template <class Archive>
    void serialize(Archive& archive) {
        archive(kind_, moments_, x_name_, y_name_, labels_, spans_, findings_, remarks_);
    }

private:
    struct Label {
        std::string name;
        Series::Style style = Series::Style::line;

        template <class Archive>
        void serialize(Archive& archive) {
            archive(name, style);
        }
    };

    struct Sum {
        double total = 0;
        double weight = 0;

        void add(double value) {
            total += value;
            weight += 1;
        }
        [[nodiscard]] std::optional<double> mean() const {
            return weight > 0 ? std::optional(total / weight) : std::nullopt;
        }
        template <class Archive>
        void serialize(Archive& archive) {
            archive(total, weight);
        }
    };

    /// Moments in a row that have the same bins.
    struct SameBins {
        double bin_width = 0;
        std::uint32_t bins = 0;
        std::map<std::string, std::vector<Sum>> series;

        [[nodiscard]] double reach() const { return bin_width * bins; }
        template <class Archive>
        void serialize(Archive& archive) {
            archive(bin_width, bins, series);
        }
    };

    struct MeanFinding {
        std::string name;
        Finding::Kind kind = Finding::Kind::number;
        Sum value;
        Sum theory;

        template <class Archive>
        void serialize(Archive& archive) {
            archive(name, kind, value, theory);
        }
    };

    void add_findings(const Chart& moment);
    [[nodiscard]] std::vector<Sum> rebinned(const std::string& name, const SameBins& onto) const;

    Kind kind_;
    double moments_ = 0;
    std::string x_name_;
    std::string y_name_;
    std::vector<Label> labels_;  // Those of the last moment come first.
    std::vector<SameBins> spans_;
    std::vector<MeanFinding> findings_;
    std::vector<std::string> remarks_;  // Of the last moment.
};

}  // namespace carom
