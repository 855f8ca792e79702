#pragma once

#include "io/formats/format_reader.hpp"
#include "io/formats/table_layout.hpp"
#include "io/note_log.hpp"

namespace carom {

/// A particle file of any format, as frames that are found as they are needed.
class ParticleFile {
public:
    /// Finds the first frame.
    explicit ParticleFile(const std::filesystem::path& file, const TableOptions& options = {},
                          ReadProgress progress = {});

    [[nodiscard]] std::string_view format() const { return format_->name(); }

    /// Finds the frames in a few more megabytes, and returns whether the file has ended.
    bool index_more();
    [[nodiscard]] bool is_indexed() const { return is_indexed_; }
    [[nodiscard]] double indexed_share() const { return is_indexed_ ? 1 : indexed_share_; }
    /// Those found so far.
    [[nodiscard]] std::size_t frames() const { return index_.size(); }
    /// Indexes as far as it takes to know.
    [[nodiscard]] bool has_frame(std::size_t frame);
    /// The place of a frame; a negative one counts from the end. Throws if there is none.
    [[nodiscard]] std::size_t find(std::int64_t frame);
    [[nodiscard]] std::size_t spheres_in(std::size_t frame) const {
        return index_.at(frame).spheres;
    }

    [[nodiscard]] ParticleFrame read(std::size_t frame);

    /// What was assumed or dropped since the last call. No note comes twice.
    [[nodiscard]] Notes take_notes() { return notes_.take(); }
    void set_progress(ReadProgress progress) { reader_.set_progress(std::move(progress)); }

private:
    struct Entry {
        TextPlace start;
        std::size_t spheres;
    };

    struct Types {
        decltype(ParticleFrame::type_numbers) named;
        std::set<int> numbered;
    };

    void index_one();
    void number_types_as_at_first(ParticleFrame& frame);

    LineReader reader_;
    NoteLog notes_;
    std::unique_ptr<FormatReader> format_;
    std::vector<Entry> index_;
    TextPlace unindexed_;
    double indexed_share_ = 0;
    bool is_indexed_ = false;
    std::optional<Types> first_types_;
};

}  // namespace carom
