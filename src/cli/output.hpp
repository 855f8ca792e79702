#pragma once

#include "io/inputs.hpp"
#include "io/state_writer.hpp"

namespace carom::cli {

/// A file that a command saves spheres to. Finished work is committed. Unfinished work is kept,
/// and replaces no older file but the state that it continues.
class Output {
public:
    Output(std::filesystem::path name, bool continues_input);
    Output(const std::filesystem::path& name, const Inputs& inputs)
        : Output(name, inputs.check_state(name)) {}

    [[nodiscard]] bool holds_frames() const { return holds_frames_; }
    [[nodiscard]] std::size_t frames() const { return writer_->frames(); }

    void write(const Snapshot& snapshot, const Scene& recipe);
    void sync() { writer_->sync(); }
    void commit();

    /// Keeps the whole frames, and says where. Like `keep_state`, it reports its own failure and
    /// returns false, so that the other outputs get their turn.
    bool keep_frames();
    /// Keeps this state, unless it has been written as a frame already.
    bool keep_state(const Snapshot& snapshot, const Scene& recipe);

private:
    [[nodiscard]] std::filesystem::path name_to_keep() const;

    std::filesystem::path name_;
    bool continues_input_;
    std::optional<StateWriter> writer_;
    bool holds_frames_;
    bool is_committed_ = false;
};

/// Tells where unfinished work went: "kept 9 frames in a.xyz".
void report_kept(std::string_view what, const std::filesystem::path& wanted,
                 const std::filesystem::path& name);

}  // namespace carom::cli
