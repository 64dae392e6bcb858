// Where an edition's own rules stand in its data.
#pragma once

#include <array>
#include <functional>
#include <set>

#include "engine/core/game_spec.h"
#include "engine/language/effect.h"

namespace lifesim::own {

using Names = std::set<std::string, std::less<>>;

inline constexpr int kMaxKinds = 255;
inline constexpr int kMaxDecks = 16;
inline constexpr int kMaxCards = 512;  // in all own decks together
inline constexpr int kMaxColumns = 48;
inline constexpr int kMaxCounters = 64;  // for each player, and as many shared
inline constexpr int kMaxValues = 256;
inline constexpr int kMaxOwnDecisions = 48;
inline constexpr int kMaxChanging = 2048;  // numbers of spaces and cards that effects change, owners included

// The sections of EditionData. Each own kind has one too.
inline constexpr std::string_view kValues = "values";
inline constexpr std::string_view kCounters = "counters";
inline constexpr std::string_view kShared = "shared";
inline constexpr std::string_view kOn = "on";
inline constexpr std::string_view kDecide = "decide";
inline constexpr std::array<std::string_view, 5> kSections{kValues, kCounters, kShared, kOn, kDecide};
inline constexpr std::string_view kKindPrefix = "kinds.";
inline std::string kind_section(std::string_view kind) { return std::string(kKindPrefix).append(kind); }

enum Occasion { kOnStart, kOnTurn, kOnSpin, kOnPayDay, kOnRetire, kOnEnd, kOccasions };

// The keys that own rules add to `rules`, to `on`, and to a kind. A space has a kind's, and a few more.
std::vector<FieldSpec> with_own_rule_fields(std::vector<FieldSpec> rules);
const std::vector<FieldSpec>& occasion_fields();
const std::vector<FieldSpec>& kind_fields();
const std::vector<FieldSpec>& space_fields();
FieldSpec column_field(std::string_view name);
// The keys that a section may have. Where the edition names them, they are those of `names`.
std::vector<FieldSpec> section_fields(std::string_view section, const Record& names);

std::vector<std::string> own_kind_names(const EditionData& data);
// Whether a space ends a move, by its own keys or its own kind's.
bool is_own_stop(const EditionData& data, const Record& space);
// `game` is the game's own spec, without any edition's parts.
bool has_own_rules(const GameSpec& game, const EditionData& data);

// `holder` is the space, card, kind or `on` that has the effect. `choice` is the `choose` around the statement, if any.
// An effect that does not parse is passed over.
using StatementVisitor = std::function<void(const Statement&, const Record& holder, const Statement* choice)>;
void for_each_statement(const EditionData& data, const StatementVisitor& visit);
// Whether any effect, condition or rule has that word, other than as a function.
bool mentions(const EditionData& data, std::string_view name);

// Among a set of columns, one that is compared by == or != stands a second time after this mark. It may hold words.
inline constexpr char kCompared = '=';

// Adds each name that stands after a dot, as `amount` does in `space.amount`. The text may be a whole file.
void add_possible_columns(std::string_view text, Names& columns);
// The columns that the edition's effects mention or its rows have.
Names possible_columns(const EditionData& data);
// The columns that a space's own effects mention, or those of a kind and of the kinds that it does.
Names columns_mentioned(const EditionData& data, const Record& space_or_kind);
// The rows that an effect may send a pawn to, which need no other way in.
std::vector<int> jump_targets(const EditionData& data);

// The game's spec with the edition's own kinds and decks, and these columns on its spaces and own cards.
GameSpec with_own_parts(GameSpec game, const EditionData& data, const Names& columns);

}  // namespace lifesim::own
