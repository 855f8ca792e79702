#pragma once

#include <chrono>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace carom {

/// Writes to NAME.part, which becomes NAME only on `commit`. Whatever goes wrong before that, an
/// older file stays as it was. A name that ends in .gz is gzipped. Failures throw `Error`.
class SafeFile {
public:
    explicit SafeFile(const std::filesystem::path& file);
    SafeFile(const SafeFile&) = delete;
    SafeFile& operator=(const SafeFile&) = delete;
    ~SafeFile();

    /// For another program to write to, in place of `write`.
    [[nodiscard]] const std::filesystem::path& part() const { return part_; }

    void write(std::string_view bytes);
    /// For a file that is watched as it grows. Only a flood of calls is gathered, for a moment.
    void write_promptly(std::string_view bytes);
    /// Ends the writing, and puts everything on the disk. Call it on each of several files before
    /// committing any.
    void sync();
    void commit();

private:
    struct Deflater;

    void flush(bool is_last);
    void write_out(std::string_view bytes);
    [[noreturn]] void fail() const;

    std::filesystem::path file_;
    std::filesystem::path part_;
    std::string pending_;
    std::unique_ptr<Deflater> deflater_;
    int descriptor_ = -1;
    bool committed_ = false;
    std::chrono::steady_clock::time_point period_end_;
    int prompt_writes_left_ = 0;  ///< Until `period_end_`.
};

/// In lower case, with its dot.
[[nodiscard]] std::string extension_of(const std::filesystem::path& file);

}  // namespace carom
