#include "io/formats/gsd_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/utf8.hpp"

namespace carom::gsd {
namespace {

constexpr std::uint64_t bytes_at_once = 1U << 22U;
constexpr std::uint64_t entries_at_once = 4096;
/// No place or size in a real file is beyond this, and sums of a few cannot overflow.
constexpr std::uint64_t farthest_byte = 1ULL << 56U;
constexpr std::uint64_t most_name_blocks = 1U << 18U;

std::uint64_t size_of(const Entry& chunk) {
    std::uint64_t size = 0;
    with_type(chunk.type, [&](auto value) { size = chunk.rows * chunk.columns * sizeof value; });
    return size;
}

}  // namespace

File::File(std::filesystem::path name) : name_(std::move(name)), source_(name_) {
    const std::string start = bytes_at(0, sizeof header_);
    if (start.size() < sizeof header_) throw damaged("it is cut short within its header");
    std::memcpy(static_cast<void*>(&header_), start.data(), sizeof header_);
    if (header_.magic != magic) throw damaged("it does not start as a GSD file does");
    if (header_.file_version >= version(3, 0)) {
        throw error(fmt::format("it is GSD of version {}, and carom reads up to 2; update carom",
                                header_.file_version >> 16U));
    }
    const std::string_view schema(header_.schema.data(),
                                  strnlen(header_.schema.data(), header_.schema.size()));
    if (schema != "hoomd") {
        throw error(
            fmt::format("its schema is {}, and carom reads \"hoomd\"; write it with gsd.hoomd",
                        in_quotes(printable(schema))));
    }
    if (header_.name_blocks > most_name_blocks ||
        std::max({header_.names_place, header_.index_place, header_.index_room}) > farthest_byte)
        throw damaged("its header is out of range");

    const std::string names = bytes_at(header_.names_place, header_.name_blocks * name_block);
    if (names.size() < header_.name_blocks * name_block)
        throw damaged("it is cut short before its names");
    for (std::size_t at = names.find_first_not_of('\0'); at != std::string::npos;
         at = names.find_first_not_of('\0', at + names_.back().size()))
        names_.emplace_back(names.c_str() + at);
}

Error File::error(std::string_view what) const {
    return Error{fmt::format("{}: {}", name_.string(), what)};
}

Error File::damaged(std::string_view why) const {
    return error(fmt::format("the file is damaged, as {}; copy or write it again", why));
}

std::string File::note(std::string_view what) const {
    return fmt::format("{}: {}", name_.filename().string(), what);
}

std::string File::bytes_at(std::uint64_t place, std::uint64_t size) {
    source_.seek(place);
    std::string bytes;
    while (bytes.size() < size) {
        const std::size_t before = bytes.size();
        const auto wanted = static_cast<std::size_t>(std::min(size - before, bytes_at_once));
        bytes.resize(before + wanted);
        bytes.resize(before + source_.read(std::span(bytes).subspan(before)));
        if (bytes.size() < before + wanted) break;
    }
    return bytes;
}

std::optional<Entry> File::entry_at(std::uint64_t number) {
    if (number >= header_.index_room) return std::nullopt;
    if (number < first_listed_ || number >= first_listed_ + listed_.size() / sizeof(Entry)) {
        first_listed_ = number;
        listed_ =
            bytes_at(header_.index_place + number * sizeof(Entry), entries_at_once * sizeof(Entry));
        if (listed_.size() < sizeof(Entry))
            throw damaged("it is cut short before the end of its index");
    }
    Entry entry;
    std::memcpy(static_cast<void*>(&entry), &listed_[(number - first_listed_) * sizeof entry],
                sizeof entry);
    if (entry.place == 0) return std::nullopt;
    if (!with_type(entry.type, [](auto) {}) || entry.name >= names_.size() || entry.columns == 0 ||
        entry.place > farthest_byte || entry.rows > farthest_byte / entry.columns)
        throw damaged(fmt::format("entry {} of its index makes no sense", number));
    return entry;
}

std::optional<File::Chunks> File::frame_at(std::uint64_t& entry) {
    const std::optional<Entry> first = entry_at(entry);
    if (!first) return std::nullopt;
    Chunks chunks;
    for (auto next = first; next && next->frame <= first->frame; next = entry_at(++entry)) {
        if (next->frame < first->frame) throw damaged("its index is out of order");
        chunks[names_[next->name]] = *next;
    }
    return chunks;
}

bool File::holds(const Chunks& chunks) {
    std::uint64_t end = 1;
    for (const auto& [name, chunk] : chunks) end = std::max(end, chunk.place + size_of(chunk));
    return !bytes_at(end - 1, 1).empty();
}

std::vector<std::string> File::read_texts(const Entry& chunk) {
    const std::string bytes = bytes_at(chunk.place, size_of(chunk));
    // One text may also lie along a single column.
    const std::size_t width = chunk.columns == 1 ? bytes.size() : chunk.columns;
    std::vector<std::string> texts;
    for (std::size_t at = 0; at < bytes.size(); at += width)
        texts.emplace_back(&bytes[at], strnlen(&bytes[at], std::min(width, bytes.size() - at)));
    return texts;
}

}  // namespace carom::gsd
