#pragma once

#include <cstring>
#include <map>
#include <optional>
#include <string>

#include "carom/error.hpp"
#include "io/byte_source.hpp"
#include "io/formats/gsd_layout.hpp"

namespace carom::gsd {

/// The chunks of a GSD file, whatever they mean. No size in it is trusted before its bytes are
/// seen.
class File {
public:
    using Chunks = std::map<std::string, Entry, std::less<>>;

    /// Throws unless it has a sound header and names, in HOOMD-blue's schema.
    explicit File(std::filesystem::path name);

    /// The chunks of the frame whose entries start at this place in the index, which is moved past
    /// them. Nothing at the index's end.
    [[nodiscard]] std::optional<Chunks> frame_at(std::uint64_t& entry);
    /// Whether the file goes on to the end of each.
    [[nodiscard]] bool holds(const Chunks& chunks);

    /// Calls `use(row, column, value)` for each number of a chunk that it `holds`.
    template <class Use>
    void read(const Entry& chunk, Use use);
    /// Each row's letters, up to the first 0.
    [[nodiscard]] std::vector<std::string> read_texts(const Entry& chunk);

    [[nodiscard]] Error error(std::string_view what) const;
    [[nodiscard]] Error damaged(std::string_view why) const;
    /// A remark led by the file's name.
    [[nodiscard]] std::string note(std::string_view what) const;

private:
    /// Fewer than `size` only at the file's end.
    [[nodiscard]] std::string bytes_at(std::uint64_t place, std::uint64_t size);
    [[nodiscard]] std::optional<Entry> entry_at(std::uint64_t number);

    std::filesystem::path name_;
    ByteSource source_;
    Header header_;
    std::vector<std::string> names_;
    // A stretch of the index.
    std::uint64_t first_listed_ = 0;
    std::string listed_;
};

template <class Use>
void File::read(const Entry& chunk, Use use) {
    with_type(chunk.type, [&](auto value) {
        const std::uint64_t size = chunk.rows * chunk.columns * sizeof value;
        const std::string bytes = bytes_at(chunk.place, size);
        if (bytes.size() < size)
            throw error("the file has changed since it was opened; open it again");
        const char* next = bytes.data();
        for (std::size_t row = 0; row < chunk.rows; ++row) {
            for (std::uint32_t column = 0; column < chunk.columns; ++column, next += sizeof value) {
                std::memcpy(&value, next, sizeof value);
                use(row, static_cast<int>(column), static_cast<double>(value));
            }
        }
    });
}

}  // namespace carom::gsd
