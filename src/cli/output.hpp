#pragma once

#include "cli/job.hpp"
#include "io/inputs.hpp"
#include "sim/engine.hpp"

namespace carom::cli {

/// A file that a command saves spheres to. Finished work is committed. Unfinished work is kept,
/// and replaces no older file but the state that it continues.
class Output {
public:
    explicit Output(std::filesystem::path name, const OutputProgress& progress = {},
                    const std::optional<SafeFile::Remains>& remains = std::nullopt);
    Output(const std::filesystem::path& name, const Inputs& inputs)
        : Output(name, OutputProgress{.continues_input = inputs.check_state(name)}) {}

    [[nodiscard]] bool holds_frames() const { return holds_frames_; }
    [[nodiscard]] std::size_t frames() const { return writer_ ? writer_->progress().frames : 0; }
    [[nodiscard]] OutputProgress progress() const;
    /// With the whole frames alone.
    [[nodiscard]] std::uint64_t kept_size() const { return writer_->file().kept_size(); }

    /// A `.carom` file also takes the run from the `engine` that the snapshot is of, if any.
    void write(const Snapshot& snapshot, const Scene& recipe, const Engine* engine = nullptr);
    void sync() { writer_->sync(); }
    void sync_frames() { writer_->file().sync_frames(); }
    void commit();

    /// Keeps the whole frames, and says where. Like `keep_state`, it reports its own failure and
    /// returns false, so that the other outputs get their turn.
    bool keep_frames();
    /// Keeps this state, unless it has been written as a frame already.
    bool keep_state(const Snapshot& snapshot, const Scene& recipe, const Engine* engine = nullptr);
    /// Empty until it has been kept.
    [[nodiscard]] const std::filesystem::path& kept_as() const { return kept_as_; }

private:
    [[nodiscard]] std::filesystem::path name_to_keep() const;

    std::filesystem::path name_;
    std::filesystem::path kept_as_;
    bool continues_input_;
    std::optional<StateWriter> writer_;
    bool holds_frames_;
    bool is_committed_ = false;
};

/// Throws unless the name ends in .csv, and is none of the inputs.
void check_csv_output(const std::string& name, const Inputs& inputs);

/// Tells where unfinished work went: "kept 9 frames in a.xyz".
void report_kept(std::string_view what, const std::filesystem::path& wanted,
                 const std::filesystem::path& name);

}  // namespace carom::cli
