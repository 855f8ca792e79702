#pragma once

#include "base/text.hpp"
#include "carom/scene.hpp"
#include "io/safe_file.hpp"

namespace carom {

/// A series for ParaView: a list of `.vtp` files, which lie in a folder beside it. Each run takes a
/// folder of its own, so that an older series stays whole until the new one replaces it.
class PvdWriter {
public:
    void write(const Snapshot& snapshot, std::uint64_t frame, SafeFile& list);
    /// Chooses the folder, unless it goes on with a run that has chosen one.
    void open(SafeFile& list);

    /// The files of the series that carom has written under this name, unless they are this one's.
    [[nodiscard]] std::vector<std::filesystem::path> older_files(
        const std::filesystem::path& name) const;
    /// Also removes their folder, if nothing else is in it.
    static void remove_files(const std::vector<std::filesystem::path>& files);

    template <class Archive>
    void serialize(Archive& archive) {
        archive(folder_, box_.frame, box_.checksum, obstacles_.frame, obstacles_.checksum);
    }

private:
    /// What is written again only when it has changed.
    struct Lasting {
        std::uint64_t frame = 0;
        std::uint32_t checksum = 0;
    };

    void begin(SafeFile& list) const;

    std::string folder_;
    Lasting box_;
    Lasting obstacles_;
};

}  // namespace carom
