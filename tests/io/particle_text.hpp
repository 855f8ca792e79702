#pragma once

#include "io/state_writer.hpp"
#include "io/trajectory.hpp"
#include "support/process.hpp"
#include "support/scenes.hpp"
#include "support/text.hpp"

namespace carom::test {

/// Reads particle files that a test spells out. Their name says nothing of their format.
class ParticleText : public testing::Test {
protected:
    Trajectory& open(const std::string& content, const Words& settings = {}) {
        trajectory_ = open_trajectory(folder_.write("a", content), {settings});
        return *trajectory_;
    }
    Snapshot shown(const std::string& content, const Words& settings = {}) {
        return open(content, settings).snapshot(0);
    }
    /// Writes the frames to a file in the folder, and returns the writer's notes.
    Notes save(const std::vector<Snapshot>& frames, const std::string& name) {
        StateWriter writer(folder_ / name);
        for (const Snapshot& frame : frames) writer.write(frame, {});
        writer.commit();
        return writer.take_notes();
    }

    /// Of the file last opened.
    Notes notes() { return trajectory_->take_notes(); }
    std::string refusal_of(const std::string& content, const Words& settings = {}) {
        return error_from([&] {
            Trajectory& trajectory = open(content, settings);
            (void)trajectory.snapshot(trajectory.find(-1));
        });
    }

    Folder folder_;

private:
    std::unique_ptr<Trajectory> trajectory_;
};

/// Empty if the snapshot has no such column.
[[nodiscard]] inline std::vector<double> column_of(const Snapshot& snapshot,
                                                   const std::string& name) {
    if (!snapshot.columns) return {};
    const auto found = std::ranges::find(*snapshot.columns, name, &Column::name);
    return found == snapshot.columns->end() ? std::vector<double>{} : found->values;
}

}  // namespace carom::test
