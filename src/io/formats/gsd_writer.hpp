#pragma once

#include <span>

#include "base/text.hpp"
#include "carom/scene.hpp"
#include "io/safe_file.hpp"

namespace carom {

/// GSD in HOOMD-blue's schema. The first frame decides the columns. A frame enters the index only
/// once all of it is in the file, so other programs can read the file at any time.
class GsdWriter {
public:
    /// Also ends the frame.
    void write(const Snapshot& snapshot, std::uint64_t frame, SafeFile& file, Notes& notes);
    /// Takes out of the index what a run had written after this point of it.
    void take_up(SafeFile& file) const;

    template <class Archive>
    void serialize(Archive& archive) {
        archive(index_place_, index_room_, entries_, name_blocks_, types_, columns_);
    }

private:
    void begin(const Snapshot& snapshot, SafeFile& file, Notes& notes);
    void add_to_index(std::string entries, SafeFile& file);
    void write_header(SafeFile& file) const;

    std::uint64_t index_place_ = 0;
    std::uint64_t index_room_ = 0;
    std::uint64_t entries_ = 0;
    std::uint64_t name_blocks_ = 0;
    std::vector<int> types_;  // By their number in the file.
    std::vector<std::string> columns_;
};

}  // namespace carom
