#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

struct z_stream_s;

namespace carom {

/// Packs text into one gzip stream, in sections. The stream can be ended after any section, or
/// taken up again from there with the same bytes as if it had never stopped.
class GzipPacker {
public:
    /// All that the next section depends on.
    struct State {
        std::uint64_t length = 0;  ///< Of the text.
        std::uint32_t checksum = 0;
        std::string tail;  ///< The text's last bytes, which the next section may refer to.

        /// The bytes that end the stream here.
        [[nodiscard]] std::string trailer() const;

        template <class Archive>
        void serialize(Archive& archive) {
            archive(length, checksum, tail);
        }
    };

    explicit GzipPacker(State state);
    GzipPacker(const GzipPacker&) = delete;
    GzipPacker& operator=(const GzipPacker&) = delete;
    ~GzipPacker();

    [[nodiscard]] std::string pack(std::string_view text, bool ends_section);
    [[nodiscard]] const State& state() const { return state_; }

private:
    void start_section();

    std::unique_ptr<z_stream_s> stream_;
    State state_;
    bool has_header_;
};

/// The CRC-32 of some bytes, or of all so far if `before` is that of the earlier ones.
[[nodiscard]] std::uint32_t checksum_of(std::string_view bytes, std::uint32_t before = 0);

}  // namespace carom
