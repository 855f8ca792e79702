#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "carom/simulation.hpp"

// Particle files of many frames, of which memory holds only one. All members may throw `Error`.

namespace carom {

class TrajectoryReader {
public:
    /// Reads only as far as the first frame. `settings` are keys as for `--set`.
    explicit TrajectoryReader(const std::filesystem::path& file,
                              const std::vector<Setting>& settings = {});
    TrajectoryReader(const TrajectoryReader&) = delete;
    TrajectoryReader& operator=(const TrajectoryReader&) = delete;
    ~TrajectoryReader();

    /// Looks through a few more megabytes, and returns whether the file has ended. If it throws,
    /// the frames that were found before are still good.
    bool find_more();
    [[nodiscard]] std::size_t frames_found() const;
    /// As the file holds it, unmoved. Frames count from 0, or from -1 for the last.
    [[nodiscard]] Snapshot frame(std::int64_t index);
    /// Its view and title, with the settings.
    [[nodiscard]] const Scene& recipe() const;
    /// What was assumed or dropped since the last call.
    [[nodiscard]] std::vector<std::string> take_notes();

private:
    struct Implementation;
    std::unique_ptr<Implementation> implementation_;
};

/// Writes as `carom run --every --out` does: an older file stays as it was until `commit`.
class TrajectoryWriter {
public:
    explicit TrajectoryWriter(const std::filesystem::path& file);
    TrajectoryWriter(const TrajectoryWriter&) = delete;
    TrajectoryWriter& operator=(const TrajectoryWriter&) = delete;
    ~TrajectoryWriter();

    void write(const Snapshot& frame);
    void commit();
    /// In place of `commit`, for unfinished work: keeps the whole frames under a name that replaces
    /// nothing, which a note gives.
    void keep();
    /// What the format could not hold, and where files went, since the last call.
    [[nodiscard]] std::vector<std::string> take_notes();

private:
    struct Implementation;
    std::unique_ptr<Implementation> implementation_;
};

}  // namespace carom
