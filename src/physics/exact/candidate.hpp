#pragma once

#include <bit>

#include "physics/exact/event.hpp"

namespace carom::exact {

/// A reason to look for an event, which cannot come before `time`. Half of all candidates go stale
/// while they wait, and so never cost an exact test.
struct Candidate {
    double time;
    std::uint32_t a;
    std::uint32_t b;  ///< The other slot of a pair, or an obstacle's number; otherwise `a`.
    glm::ivec3 shift;
    Event::Kind kind;

    [[nodiscard]] std::uint32_t partner() const { return kind == Event::Kind::obstacle ? a : b; }
};

/// A candidate in half the memory, for its wait. It is put together in registers: reading whole
/// words that were written in parts would wait for every write before them.
class PackedCandidate {
public:
    [[nodiscard]] static bool fits(const Candidate& candidate) {
        const glm::uvec3 shift{candidate.shift + shift_bias};
        return (shift.x | shift.y | shift.z) <= 0xFF;
    }

    PackedCandidate() = default;
    /// `stamps` are small counts of the spheres' impacts. If one wraps round, a stale candidate is
    /// merely tested.
    PackedCandidate(const Candidate& candidate, const std::uint8_t* stamps)
        : own_(word(candidate.a, {static_cast<int>(candidate.kind), stamps[candidate.a],
                                  stamps[candidate.partner()]})),
          other_(candidate.kind == Event::Kind::cell_exit
                     ? std::bit_cast<std::uint64_t>(candidate.time)
                     : word(candidate.b, candidate.shift + shift_bias)) {}

    [[nodiscard]] std::uint32_t a() const { return static_cast<std::uint32_t>(own_); }
    [[nodiscard]] std::uint32_t partner() const {
        return static_cast<std::uint32_t>(kind() == Event::Kind::pair ? other_ : own_);
    }
    [[nodiscard]] bool is_stale(const std::uint8_t* stamps) const {
        return ((stamps[a()] ^ bytes_of(own_).y) | (stamps[partner()] ^ bytes_of(own_).z)) != 0;
    }
    /// Only a cell exit has kept its time.
    [[nodiscard]] Candidate unpacked() const {
        if (kind() == Event::Kind::cell_exit)
            return {std::bit_cast<double>(other_), a(), a(), {}, kind()};
        return {0, a(), static_cast<std::uint32_t>(other_), bytes_of(other_) - shift_bias, kind()};
    }

private:
    static constexpr int shift_bias = 128;

    [[nodiscard]] static std::uint64_t word(std::uint32_t number, glm::ivec3 bytes) {
        return number | static_cast<std::uint64_t>(bytes.x | bytes.y << 8 | bytes.z << 16) << 32U;
    }
    [[nodiscard]] static glm::ivec3 bytes_of(std::uint64_t packed) {
        return {packed >> 32U & 0xFFU, packed >> 40U & 0xFFU, packed >> 48U & 0xFFU};
    }
    [[nodiscard]] Event::Kind kind() const { return static_cast<Event::Kind>(bytes_of(own_).x); }

    std::uint64_t own_;    // `a`, the kind and the two stamps.
    std::uint64_t other_;  // `b` and the shift, or a cell exit's time.
};

}  // namespace carom::exact
