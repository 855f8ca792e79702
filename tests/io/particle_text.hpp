#pragma once

#include "io/trajectory.hpp"
#include "support/process.hpp"
#include "support/scenes.hpp"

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

[[nodiscard]] inline std::string replaced(std::string text, const std::string& old,
                                          const std::string& fresh) {
    for (std::size_t at = 0; (at = text.find(old, at)) != std::string::npos; at += fresh.size())
        text.replace(at, old.size(), fresh);
    return text;
}

[[nodiscard]] inline std::string utf16(const std::string& ascii, bool little) {
    std::string wide = little ? "\xFF\xFE" : "\xFE\xFF";
    for (const char letter : ascii)
        wide += little ? std::string{letter, 0} : std::string{0, letter};
    return wide;
}

/// Empty if the snapshot has no such column.
[[nodiscard]] inline std::vector<double> column_of(const Snapshot& snapshot,
                                                   const std::string& name) {
    if (!snapshot.columns) return {};
    const auto found = std::ranges::find(*snapshot.columns, name, &Column::name);
    return found == snapshot.columns->end() ? std::vector<double>{} : found->values;
}

}  // namespace carom::test
