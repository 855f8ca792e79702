#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <span>
#include <string_view>

#include "carom/vector.hpp"

namespace carom {

/// Turns pictures into a film, as they come. If it is destroyed before `finish` has returned true,
/// it leaves no file. Failures throw `Error`.
class FilmEncoder {
public:
    FilmEncoder() = default;
    FilmEncoder(const FilmEncoder&) = delete;
    FilmEncoder& operator=(const FilmEncoder&) = delete;
    virtual ~FilmEncoder() = default;

    /// Whether it takes the next picture now.
    [[nodiscard]] virtual bool is_ready() { return true; }
    /// Red, green, blue and alpha for each pixel, row by row from the top.
    virtual void add(std::span<const std::byte> pixels) = 0;
    /// Ends the film without waiting. Call it until it returns true, when the file is saved.
    virtual bool finish() = 0;
};

/// The kinds of film that this system can make, such as ".mp4". The first is the usual one.
[[nodiscard]] std::span<const std::string_view> film_extensions();

[[nodiscard]] std::unique_ptr<FilmEncoder> start_film(const std::filesystem::path& file,
                                                      glm::ivec2 size, int fps);

}  // namespace carom
