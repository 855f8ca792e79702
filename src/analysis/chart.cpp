#include "analysis/chart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>

namespace carom {
namespace {

/// Spreadsheets compute what starts like a formula or a number, even within quotes.
std::string text_cell(std::string_view text) {
    const auto first = static_cast<unsigned char>(text.empty() ? 'a' : text.front());
    std::string cell = first >= 0x80 || std::isalpha(first) != 0 ? "" : "'";
    for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
    return cell.find_first_of("\",;\t\r\n") == std::string::npos ? cell : '"' + cell + '"';
}

}  // namespace

void Chart::set_bins(std::size_t count, double width) {
    bin_width = width;
    x.resize(count);
    for (std::size_t i = 0; i < count; ++i) x[i] = (static_cast<double>(i) + 0.5) * width;
}

void Chart::add(Series column) {
    for (std::optional<double>& value : column.values) {
        if (value && !std::isfinite(*value)) value.reset();
    }
    if (std::ranges::any_of(column.values, [](const auto& value) { return value.has_value(); })) {
        series.push_back(std::move(column));
    }
}

std::string to_csv(const Chart& chart) {
    std::string table = text_cell(chart.x_name);
    for (const Series& series : chart.series) table += ',' + text_cell(series.name);
    for (std::size_t row = 0; row < chart.x.size(); ++row) {
        table += '\n';
        table +=
            chart.names.empty() ? fmt::format("{}", chart.x[row]) : text_cell(chart.names[row]);
        for (const Series& series : chart.series) {
            table += series.values[row] ? fmt::format(",{}", *series.values[row]) : ",";
        }
    }
    return table + '\n';
}

}  // namespace carom
