#pragma once

#include <fmt/compile.h>
#include <fmt/format.h>

#include "carom/vector.hpp"
#include "io/safe_file.hpp"

namespace carom {

/// Writes rows of cells, with numbers as short as will read back to the same bits.
class RowWriter {
public:
    explicit RowWriter(SafeFile& file, char separator = ' ') : file_(file), separator_(separator) {}

    template <class... Cells>
    void add(const Cells&... cells) {
        (add_one(cells), ...);
    }

    void end() {
        line_[line_.size() - 1] = '\n';
        file_.write({line_.data(), line_.size()});
        line_.clear();
    }

private:
    template <class Cell>
    void add_one(const Cell& cell) {
        fmt::format_to(fmt::appender(line_), FMT_COMPILE("{}"), cell);
        line_.push_back(separator_);
    }
    template <class Part>
    void add_one(const glm::vec<3, Part>& vector) {
        add(vector.x, vector.y, vector.z);
    }

    SafeFile& file_;
    char separator_;
    fmt::memory_buffer line_;
};

}  // namespace carom
