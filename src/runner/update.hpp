#pragma once

#include "base/text.hpp"
#include "frames/frame.hpp"
#include "io/radius_needed.hpp"
#include "model/schema.hpp"
#include "runner/request.hpp"

namespace carom {

/// What became of an edit or a document. If it was refused, all goes on as it was.
struct RequestResult {
    /// Empty for a document.
    std::optional<std::uint64_t> revision;
    std::optional<KeyError> refusal;
    bool is_fatal = false;  ///< The first scene was refused, so there is nothing to go on with.
};

/// A frame of a file was to be simulated, but the file gives no radius.
struct RadiusQuestion {
    std::vector<RadiusNeeded::Suggestion> suggestions;
    double position = 0;  ///< Of that frame.
    std::string problem;  ///< With the last answer, if there was one.
};

struct ReadResult {
    request::Read request;
    std::optional<Document> document;
    std::string problem;  ///< Why there is none.
};

/// What the runner has to tell the window.
struct Update {
    std::shared_ptr<const Frame> frame;
    std::vector<RequestResult> results;
    Notes notes;
    Notes warnings;  ///< Why a request was not carried out, or the run has stopped.
    std::optional<std::int64_t> added_sphere;
    std::optional<RadiusQuestion> radius_question;
    std::optional<ReadResult> read;
    bool advanced = false;  ///< The frame is the answer to an `Advance`.
    bool stopped = false;   ///< At the end of a file, or by an error.

    [[nodiscard]] bool empty() const {
        return !frame && results.empty() && notes.empty() && warnings.empty() && !radius_question &&
               !read && !advanced && !stopped;
    }
};

}  // namespace carom
