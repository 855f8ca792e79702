#include "io/gzip_packer.hpp"

#include <zlib.h>

#include <array>
#include <new>
#include <utility>

namespace carom {
namespace {

/// Enough for a frame of a few spheres to refer to the one before. A large one refers to itself.
constexpr std::size_t tail_size = 2048;
/// RFC 1952: deflated, with no name and no time.
constexpr std::string_view gzip_header{"\x1F\x8B\x08\0\0\0\0\0\x04\x03", 10};

}  // namespace

std::string GzipPacker::State::trailer() const {
    std::string bytes{'\x03', '\0'};  // An empty last block.
    for (const std::uint64_t number : {std::uint64_t{checksum}, length}) {
        for (unsigned shift = 0; shift < 32; shift += 8)
            bytes += static_cast<char>(number >> shift);
    }
    return bytes;
}

GzipPacker::GzipPacker(State state)
    : stream_(std::make_unique<z_stream>()),
      state_(std::move(state)),
      has_header_(state_.length > 0) {
    // Digits pack hardly better for more effort.
    if (deflateInit2(stream_.get(), Z_BEST_SPEED, Z_DEFLATED, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY) !=
        Z_OK) {
        throw std::bad_alloc();
    }
    start_section();
}

GzipPacker::~GzipPacker() {
    deflateEnd(stream_.get());
}

void GzipPacker::start_section() {
    deflateReset(stream_.get());
    deflateSetDictionary(stream_.get(), reinterpret_cast<const Bytef*>(state_.tail.data()),
                         static_cast<uInt>(state_.tail.size()));
}

std::string GzipPacker::pack(std::string_view text, bool ends_section) {
    std::string packed(std::exchange(has_header_, true) ? "" : gzip_header);
    stream_->next_in = reinterpret_cast<Bytef*>(const_cast<char*>(text.data()));
    stream_->avail_in = static_cast<uInt>(text.size());
    std::array<char, 1U << 14U> chunk{};
    do {
        stream_->next_out = reinterpret_cast<Bytef*>(chunk.data());
        stream_->avail_out = chunk.size();
        deflate(stream_.get(), ends_section ? Z_SYNC_FLUSH : Z_NO_FLUSH);
        packed.append(chunk.data(), chunk.size() - stream_->avail_out);
    } while (stream_->avail_out == 0);

    state_.length += text.size();
    state_.checksum = checksum_of(text, state_.checksum);
    state_.tail += text.substr(text.size() - std::min(text.size(), tail_size));
    state_.tail.erase(0, state_.tail.size() - std::min(state_.tail.size(), tail_size));
    if (ends_section) start_section();
    return packed;
}

std::uint32_t checksum_of(std::string_view bytes, std::uint32_t before) {
    if (bytes.empty()) return before;  // zlib takes a null pointer to mean "start again".
    return static_cast<std::uint32_t>(
        crc32_z(before, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

}  // namespace carom
