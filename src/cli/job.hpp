#pragma once

#include "base/saved_fields.hpp"
#include "cli/known_files.hpp"
#include "io/state_writer.hpp"

namespace carom::cli {

/// Where a run stands. Its engine is at the next frame or short of it.
struct RunPosition {
    enum class Stage : std::uint8_t { warming_up, measuring, done };

    Stage stage = Stage::warming_up;
    double start = 0;  ///< Of the stage.
    double end = 0;
    std::int64_t next_frame = 0;
    std::optional<double> last_frame_time;
    double seconds = 0;

    template <class Archive>
    void serialize(Archive& archive) {
        archive(stage, start, end, next_frame, last_frame_time, seconds);
    }
};

/// How much of one output a run has written.
struct OutputProgress {
    SafeFile::Mark mark;
    StateWriter::Progress writer;
    std::uint64_t last_size = 0;  ///< With what a run that is ending has added beyond the mark.
    bool continues_input = false;

    template <class Archive>
    void serialize(Archive& archive) {
        archive(mark, writer, last_size, continues_input);
    }
};

/// All that `resume` needs besides the engine. After changing what any of these structs
/// serializes, raise `job_layout`.
struct Job {
    RunArguments arguments;
    RunPosition position;
    std::vector<OutputProgress> files;  ///< For each `--out`, and then for the log.
    KnownFiles known;
    std::string charts;  ///< What the plots have recorded.
};

/// The fields that a checkpoint gains. Outputs are named from its folder, so they may move
/// together.
[[nodiscard]] SavedFields fields_of(Job job);
/// Those of the last checkpoint, which holds nothing of the machine or of the wall clock.
[[nodiscard]] SavedFields fields_of_finished_job();

/// Throws for a file that `--checkpoint` did not write, or that another release wrote.
[[nodiscard]] Job job_of(const SavedRun& run);

}  // namespace carom::cli
