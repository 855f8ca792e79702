#include "io/formats/table_reader.hpp"

#include <fmt/format.h>

#include <utility>

#include "io/formats/marks.hpp"
#include "io/formats/table_sample.hpp"
#include "model/schema.hpp"

namespace carom {
namespace {

/// A table up to this size is indexed at once, and its rows may come in any order.
constexpr std::uintmax_t small_file = 16U << 20U;
/// For rows without an id: above those that files give, and within what LAMMPS takes.
constexpr std::int64_t first_spare_id = 1'000'000'001;

/// Rows that follow each other and have one time.
struct Run {
    TextPlace start;
    std::size_t rows = 0;
    double key = 0;
    std::size_t rows_before = 0;  // In the file.
};

bool is_total(std::string_view row) {
    if (row.starts_with('"')) row.remove_prefix(1);
    if (row.empty() || row.front() < 'A') return false;
    constexpr auto labels =
        std::to_array<std::string_view>({"total", "totals", "sum", "mean", "average", "grand"});
    return std::ranges::count(labels, lowercase(row.substr(0, row.find_first_of(" \t,;|\":")))) > 0;
}

class TableReader : public FormatReader {
public:
    explicit TableReader(TableLayout layout) : layout_(std::move(layout)) {
        const std::vector<Field>& fields = layout_.rows.fields;
        key_column_ =
            find_column(fields, holds(fields, Quantity::step) ? Quantity::step : Quantity::time);
    }

    [[nodiscard]] std::string_view name() const override {
        return separator() == ' ' ? "text" : separator() == '\t' ? "tsv" : "csv";
    }

    std::optional<std::size_t> scan(LineReader& reader, std::size_t frame, Notes& notes) override {
        if (frame == 0) {
            frames_.clear();
            reader.seek(layout_.first_row);
            if (is_read_at_once(reader, notes)) gather(reader, notes);
        }
        if (!is_gathered_) {
            auto run = next_run(reader, notes);
            if (!run) return std::nullopt;
            if (!frames_.empty())
                run->rows_before = frames_.back().back().rows_before + frames_.back().back().rows;
            if (!frames_.empty() && run->key < frames_.back().front().key) {
                reader.seek(run->start);
                reader.next();
                throw reader.error(
                    "the time goes back here, which a large table's must not; "
                    "sort its rows by time");
            }
            has_frames_ = has_frames_ || !has_ended_;
            frames_.push_back({*run});
        }
        if (frame >= frames_.size()) return std::nullopt;
        std::int64_t count = 0;
        for (const Run& run : frames_[frame]) count += static_cast<std::int64_t>(run.rows);
        return checked_count(count, reader);
    }

    ParticleFrame read(LineReader& reader, std::size_t place, std::size_t count,
                       Notes& notes) override {
        ParticleFrame frame;
        for (const Field& field : layout_.rows.fields) {
            if (!field.name.empty()) frame.column_names.push_back(field.name);
        }
        RowReader rows(layout_.rows, reader, frame, count);
        Notes told_by_scan;
        bool met_blank_id = false;
        for (const Run& run : frames_.at(place)) {
            reader.seek(run.start);
            for (std::size_t i = 0; i < run.rows; ++i) {
                const auto row = next_row(reader, told_by_scan);
                if (!row) throw changed_file(reader);
                rows.add(*row);
                std::int64_t& id = frame.spheres.back().id;
                if (has_labels()) {
                    split_cells(*row, separator(), cells_);
                    id = id_of_label();
                }
                if (id != no_id) continue;
                id = first_spare_id + static_cast<std::int64_t>(run.rows_before + i);
                met_blank_id = true;
            }
        }
        frame.time = rows.value(Quantity::time);
        frame.step = rows.value(Quantity::step);
        if (met_blank_id)
            notes.push_back(
                reader.note("rows without an id get one that no other row of any frame has"));
        take_box(rows, frame);
        rows.finish(notes);
        if (has_frames_) sort_by_id(frame);
        return frame;
    }

private:
    [[nodiscard]] char separator() const { return layout_.rows.dialect.separator; }

    void take_box(const RowReader& rows, ParticleFrame& frame) const {
        if (!layout_.marks.empty()) read_marks(layout_.marks, frame);
        std::optional<Vec3> size = layout_.period;
        Vec3 origin{0};
        if (frame.marks && rows.value(Quantity::size_x)) {
            size.emplace();
            for (int axis = 0; axis < 3; ++axis) {
                (*size)[axis] = rows.value(along(Quantity::size_x, axis)).value_or(0);
                origin[axis] = rows.value(along(Quantity::origin_x, axis)).value_or(0);
            }
        }
        if (!size) return;
        frame.lattice = Mat3{size->x, 0, 0, 0, size->y, 0, 0, 0, size->z};
        frame.origin = origin;
        frame.periodic = frame.marks ? frame.marks->stated.scene.box.periodic : glm::bvec3{true};
    }

    /// Whether a line that starts as a comment does is one.
    bool is_skipped(std::string_view line, const LineReader& reader, Notes& notes) const {
        if (!is_shaped_like_row(line, separator(), layout_.rows.fields)) return true;
        if (layout_.keeps_marked_rows) return false;
        std::string note = reader.note("rows that start as comments do are left out");
        if (notes.empty() || notes.back() != note) notes.push_back(std::move(note));
        return true;
    }

    /// In a single frame, the order of the rows serves as well.
    [[nodiscard]] bool has_labels() const { return key_column_ && layout_.label_column; }

    /// Of the row in `cells_`. The scan meets labels first, so their numbers do not depend on which
    /// frames are read.
    std::int64_t id_of_label() {
        const std::size_t column = layout_.label_column.value_or(0);
        const std::string label(column < cells_.size() ? cells_[column] : "");
        if (is_blank_cell(label)) return no_id;
        return ids_.try_emplace(label, std::ssize(ids_) + 1).first->second;
    }

    std::optional<std::string_view> next_row(LineReader& reader, Notes& notes) {
        while (auto row = reader.next()) {
            if (row->find('\xC2') != std::string_view::npos)
                row = plain_ = with_plain_separators(*row);
            if (is_empty_row(*row) || (is_comment(*row) && is_skipped(*row, reader, notes)))
                continue;
            const std::string_view content = trimmed(*row);
            if (content == layout_.header) continue;
            if (is_total(content)) {
                notes.push_back(reader.note("a row of totals is left out"));
                continue;
            }
            if (separator() == ' ') return content;
            if (row->find('"') == std::string_view::npos) return row;
            // A cell in quotes may hold line ends.
            joined_ = *row;
            for (int lines = 0; !split_cells(joined_, separator(), cells_); ++lines) {
                row = reader.next();
                if (!row || lines == 100 || joined_.size() > LineReader::longest_line)
                    throw reader.error("a quote above this line is never closed; close it");
                joined_.append(" ").append(*row);
            }
            return joined_;
        }
        return std::nullopt;
    }

    /// Nothing for a last row that stops short.
    std::optional<double> key_in(std::string_view row, const LineReader& reader) {
        if (!key_column_) return 0;
        split_cells(row, separator(), cells_);
        if (!reader.line_was_ended() &&
            (cells_.size() < layout_.rows.fields.size() || cells_.back() == "-"))
            return std::nullopt;
        if (has_labels()) id_of_label();
        const std::string_view cell = *key_column_ < cells_.size() ? cells_[*key_column_] : "";
        const auto key = parse_cell(cell, layout_.rows.dialect);
        if (key && Range{}.holds(*key)) return key;
        throw reader.error(
            fmt::format("column {} is {}; it tells frames apart, so it must be a number{}",
                        *key_column_ + 1, in_quotes(cell),
                        is_ambiguous_number(cell) ? "; name the decimal mark with import.decimal"
                                                  : ", or get another name with import.header"));
    }

    /// Leaves the reader at the row after it.
    std::optional<Run> next_run(LineReader& reader, Notes& notes) {
        Run run{reader.place()};
        has_ended_ = true;
        while (true) {
            const TextPlace place = reader.place();
            const auto row = next_row(reader, notes);
            const auto key = row ? key_in(*row, reader) : std::nullopt;
            if (!key && (row || reader.was_cut_short())) {
                if (frames_.empty() || is_gathered_)
                    throw reader.error("the file is cut short here; copy it again");
                drop_cut_frame(reader, frames_.size(), "stops within a row", notes);
                while (reader.next()) {
                }
                return std::nullopt;
            }
            if (!key) return run.rows > 0 ? std::optional{run} : std::nullopt;
            if (run.rows > 0 && *key != run.key) {
                reader.seek(place);
                has_ended_ = false;
                return run;
            }
            run.key = *key;
            checked_count(static_cast<std::int64_t>(++run.rows), reader);
        }
    }

    /// A large table that lists one sphere's whole path first has no other way to be read.
    bool is_read_at_once(LineReader& reader, Notes& notes) {
        is_gathered_ = false;
        std::error_code ignored;
        if (!key_column_) return false;
        if (file_size(reader.file(), ignored) <= small_file) return true;
        const auto first = next_run(reader, notes);
        reader.seek(layout_.first_row);
        return first && first->rows == 1;
    }

    void gather(LineReader& reader, Notes& notes) {
        std::map<double, std::size_t> places;
        bool falls = false;
        std::size_t rows = 0;
        while (auto run = next_run(reader, notes)) {
            run->rows_before = std::exchange(rows, rows + run->rows);
            falls = falls || (!places.empty() && run->key < places.rbegin()->first);
            const auto [entry, is_new] = places.try_emplace(run->key, frames_.size());
            if (is_new) frames_.emplace_back();
            frames_[entry->second].push_back(*run);
            // Once times mix, a cut could have taken rows from any frame.
            is_gathered_ = is_gathered_ || !is_new;
        }
        if (falls && !layout_.trusts_clock) {
            notes.push_back(reader.note(
                fmt::format("the column {} tells frames apart, though it does not always rise; if "
                            "that is no time, rename it with import.header",
                            in_quotes(layout_.rows.fields[key_column_.value_or(0)].name))));
        }
        std::ranges::sort(frames_, {}, [](const auto& runs) { return runs.front().key; });
        is_gathered_ = true;
        has_frames_ = frames_.size() > 1;
    }

    TableLayout layout_;
    std::optional<std::size_t> key_column_;
    std::vector<std::vector<Run>> frames_;
    std::map<std::string, std::int64_t> ids_;  // By label.
    bool is_gathered_ = false;                 // All frames are known.
    bool has_frames_ = false;                  // More than one.
    bool has_ended_ = false;                   // The last run reached the file's end.
    std::vector<std::string_view> cells_;
    std::string plain_;
    std::string joined_;
};

}  // namespace

std::unique_ptr<FormatReader> make_table_reader(TableLayout layout) {
    return std::make_unique<TableReader>(std::move(layout));
}

}  // namespace carom
