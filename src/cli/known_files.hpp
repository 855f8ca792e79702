#pragma once

#include "cli/commands.hpp"

namespace carom::cli {

/// What a run has seen under its outputs' names, and what it has left beside them. A resumed run
/// thereby tells its own files from those that someone has written since.
class KnownFiles {
public:
    /// Notes what has the outputs' names now. No other run can write there while this one lives.
    void look(const RunArguments& arguments);
    /// For a resumed run: marks the outputs whose files have changed since `look`.
    void find_newer(const RunArguments& arguments);
    [[nodiscard]] bool is_newer(std::size_t output) const { return outputs_.at(output).is_newer; }
    /// Moves those files to NAME.older-N.EXT, so that the finished outputs do not replace them.
    void move_newer_aside(const RunArguments& arguments);

    /// Remembers a file that lies beside an output only until the run has finished.
    void add_leftover(const std::filesystem::path& file);
    /// Removes those that are still as they were left.
    void remove_leftovers() const;

    template <class Rename>
    void rename_leftovers(const Rename& rename) {
        for (Leftover& leftover : leftovers_) leftover.name = rename(leftover.name);
    }

    template <class Archive>
    void serialize(Archive& archive) {
        archive(outputs_, leftovers_);
    }

private:
    struct Seen {
        std::string fingerprint;
        bool is_newer = false;

        template <class Archive>
        void serialize(Archive& archive) {
            archive(fingerprint, is_newer);
        }
    };

    struct Leftover {
        std::string name;
        std::string fingerprint;

        template <class Archive>
        void serialize(Archive& archive) {
            archive(name, fingerprint);
        }
    };

    // For each `--out`, and then for the log, the contacts and the plots.
    std::vector<Seen> outputs_;
    std::vector<Leftover> leftovers_;
};

}  // namespace carom::cli
