#include "cli/known_files.hpp"

#include <fmt/format.h>

#include <fstream>

#include "cli/terminal.hpp"
#include "io/scene_saver.hpp"

namespace carom::cli {
namespace {

/// From a file's size and its two ends, since a trajectory may be too long to read at every
/// checkpoint. Empty if there is no such file.
std::string fingerprint_of(const std::filesystem::path& file) {
    std::error_code error;
    const std::uintmax_t size = file_size(file, error);
    if (error) return {};
    std::string chunk(std::min<std::uintmax_t>(size, 1U << 20U), 0);
    std::ifstream stream(file, std::ios::binary);
    std::uint32_t checksum = 0;
    for (const std::uintmax_t start : {std::uintmax_t{0}, size - chunk.size()}) {
        stream.seekg(static_cast<std::streamoff>(start)).read(chunk.data(), std::ssize(chunk));
        checksum = checksum_of(chunk, checksum);
    }
    return fmt::format("{} {}", size, checksum);
}

std::vector<std::string> output_names(const RunArguments& arguments) {
    std::vector<std::string> names = arguments.outputs;
    if (arguments.log) names.push_back(*arguments.log);
    if (arguments.contacts) names.push_back(*arguments.contacts);
    for (const PlotRequest& plot : arguments.plots) names.push_back(plot.file);
    return names;
}

bool is_beside_an_output(const std::filesystem::path& file) {
    const std::string name = file.filename().string();
    return name.find(".unfinished-") != std::string::npos ||
           name.find(".older-") != std::string::npos;
}

}  // namespace

void KnownFiles::look(const RunArguments& arguments) {
    const std::vector<std::string> names = output_names(arguments);
    outputs_.resize(names.size());
    for (std::size_t i = 0; i < names.size(); ++i)
        outputs_[i].fingerprint = fingerprint_of(names[i]);
}

void KnownFiles::find_newer(const RunArguments& arguments) {
    const std::vector<std::string> names = output_names(arguments);
    outputs_.resize(names.size());
    for (std::size_t i = 0; i < names.size(); ++i) {
        const std::string now = fingerprint_of(names[i]);
        Seen& seen = outputs_[i];
        seen.is_newer = !now.empty() && (seen.is_newer || now != seen.fingerprint);
    }
}

void KnownFiles::move_newer_aside(const RunArguments& arguments) {
    const std::vector<std::string> names = output_names(arguments);
    for (std::size_t i = 0; i < outputs_.size(); ++i) {
        if (!std::exchange(outputs_[i].is_newer, false) || !is_taken(target_of(names[i]))) continue;
        print_notes({fmt::format("{} was written after the checkpoint, and is now {}", names[i],
                                 move_aside(names[i], "older").string())});
    }
}

void KnownFiles::add_leftover(const std::filesystem::path& file) {
    for (const std::filesystem::path& each : with_companions(file))
        leftovers_.push_back({each.string(), fingerprint_of(each)});
}

void KnownFiles::remove_leftovers() const {
    std::error_code ignored;
    for (const auto& [name, fingerprint] : leftovers_) {
        if (is_beside_an_output(name) && !fingerprint.empty() &&
            fingerprint_of(name) == fingerprint)
            std::filesystem::remove(name, ignored);
    }
}

}  // namespace carom::cli
