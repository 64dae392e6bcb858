#include "sim/commands/explain/vocabulary.h"

#include <algorithm>
#include <utility>

namespace lifesim {
namespace {

constexpr auto kAnAmount = FactWords::Kind::amount;
constexpr auto kACount = FactWords::Kind::count;
constexpr auto kAFlag = FactWords::Kind::flag;

constexpr FactWords kFactWords[] = {
    {"cash", kAnAmount, "your cash"},
    {"net_cash", kAnAmount, "your cash less debts"},
    {"worth", kAnAmount, "your worth"},
    {"outlook", kAnAmount, "your outlook"},
    {"salary", kAnAmount, "your salary"},
    {"rent", kAnAmount, "your rent"},
    {"prizes", kAnAmount, "what your tickets have won"},
    {"price", kAnAmount, "the price"},
    {"fees_ahead", kAnAmount, "the sum of your career's fees ahead"},
    {"auto_losses_ahead", kAnAmount, "the cost of the car accidents ahead"},
    {"home_losses_ahead", kAnAmount, "the cost of the home damage ahead"},
    {"best_rival.worth", kAnAmount, "the richest rival's worth"},
    {"best_rival.outlook", kAnAmount, "the leading rival's outlook"},
    {"best_rival.net_cash", kAnAmount, "the richest rival's cash less debts"},
    {"best_rival.salary", kAnAmount, "the best salary of a rival"},
    {"best_resident.cash", kAnAmount, "the most cash at the Estates"},
    {"ticket.prize", kAnAmount, "the prize"},
    {"ticket.expected", kAnAmount, "the prize times its chance"},
    {"ticket.chance", kACount, "its chance is {}"},
    {"tiles", kACount, "you hold {} tiles"},
    {"loans", kACount, "you owe {} loans"},
    {"children", kACount, "you have {} children"},
    {"stocks", kACount, "you hold {} stocks"},
    {"pile", kACount, "the pile has {} tiles"},
    {"rank", kACount, "your place by worth is {}"},
    {"seat", kACount, "your place in the turn order is {}"},
    {"players", kACount, "there are {} players"},
    {"rivals_working", kACount, "{} rivals are still working"},
    {"college_rivals", kACount, "{} rivals have gone to college"},
    {"robbable_rivals", kACount, "{} rivals have tiles that can be taken"},
    {"spaces_ahead", kACount, "you have {} spaces to go"},
    {"rival_spaces_ahead", kACount, "your rivals have {} spaces to go between them"},
    {"pay_days_ahead", kACount, "you have {} pay days ahead"},
    {"trades_ahead", kACount, "you have {} salary trades ahead"},
    {"rents_ahead", kACount, "you have {} rent spaces ahead"},
    {"expenses_ahead", kACount, "you have {} Expense spaces ahead"},
    {"steps_left", kACount, "you have {} steps left"},
    {"degree", kAFlag, "you have a degree", "you have no degree"},
    {"auto_insured", kAFlag, "your car is insured", "your car is not insured"},
    {"home_insured", kAFlag, "your home is insured", "your home is not insured"},
    {"cash_outlook", kAnAmount, "your cash outlook"},
    {"best_rival.cash_outlook", kAnAmount, "the richest rival's cash outlook"},
    {"rival.cash_outlook"},
    {"second_rival.outlook"},

    {"keep", kAFlag, "you keep what you have", "you make a change"},
    {"card.salary", kAnAmount, "the salary on offer", "the highest salary"},
    {"card.tax"},
    {"card.fee", kAnAmount, "the fee", "the highest fee"},
    {"card.rent", kAnAmount, "the rent", "the highest rent"},
    {"card.value", kAnAmount, "the value", "the highest value"},
    {"card.fees_ahead", kAnAmount, "the sum of its fees ahead", "the highest sum of fees ahead"},
    {"rival.outlook", kAnAmount, "that rival's outlook", "the highest outlook"},
    {"rival.tiles", kACount, "that rival holds {} tiles", "the most tiles"},
    {"rival.pay_days_ahead", kACount, "that rival has {} pay days ahead", "the most pay days ahead"},
    {"rival.spaces_ahead", kACount, "that rival has {} spaces to go", "the most spaces to go"},
    {"rival.trades_ahead", kACount, "that rival has {} salary trades ahead", "the most salary trades ahead"},
    {"branch.spaces", kACount, "{} spaces lie ahead", "the most spaces"},
    {"branch.pay_days", kACount, "{} pay days lie ahead", "the most pay days"},
    {"branch.tiles", kACount, "{} tile spaces lie ahead", "the most tile spaces"},
    {"branch.trades", kACount, "{} salary trades lie ahead", "the most salary trades"},
    {"branch.life_spaces", kACount, "{} Life spaces lie ahead", "the most Life spaces"},
    {"branch.expenses", kACount, "{} Expense spaces lie ahead", "the most Expense spaces"},
    {"branch.rents", kACount, "{} rent spaces lie ahead", "the most rent spaces"},
    {"branch.money", kAnAmount, "the money on its spaces", "the highest sum of money on its spaces"},
    {"landing.money", kAnAmount, "what you collect on landing", "the highest sum to collect on landing"},
    {"landing.tiles", kAFlag, "you land on a tile space", "you do not land on a tile space"},
    {"landing.trades", kAFlag, "you land on a salary trade", "you do not land on a salary trade"},
    {"landing.stock", kAFlag, "you land on a free stock", "you do not land on a free stock"},

    {"cars_home", kACount, "you have {} cars home"},
    {"cars_on_track", kACount, "you have {} cars on the track"},
    {"cars_ready", kACount, "you have {} full cars on the way"},
    {"pegs_lacking", kACount, "your cars lack {} pegs"},
    {"best_rival.cars_home", kACount, "the leading rival has {} cars home"},
    {"owner.cars_home", kACount, "its owner has {} cars home", "the most cars home for its owner"},
    {"car.pegs", kACount, "the car has {} pegs", "the most pegs on board"},
    {"car.steps_home", kACount, "the car is {} steps from home", "the most steps to go"},
    {"move.steps_home", kACount, "the car ends {} steps from home", "the most steps left to go"},
    {"move.pegs", kACount, "you earn {} pegs", "the most pegs earned"},
    {"move.captured_pegs", kACount, "you send back a car with {} pegs", "the most pegs in the car sent back"},
    {"move.ready_gain", kACount, "your full cars gain {} steps", "the most steps gained by your full cars"},
    {"move.other_gain", kACount, "your other cars gain {} steps", "the most steps gained by your cars that lack pegs"},
    {"move.rivals_gain", kACount, "rivals' full cars gain {} steps", "the most steps gained by rivals' full cars"},
    {"move.last_car_gain", kACount, "a rival's last car gains {} steps", "the most steps gained by a rival's last car"},
    {"move.goes_home", kAFlag, "a car goes home", "no car goes home"},
    {"move.swaps", kAFlag, "you swap", "you do not swap"},
    {"move.leaves_start", kAFlag, "a car leaves start", "no car leaves start"},
    {"move.to_card", kAFlag, "you draw a card", "you draw no card"},
    {"move.to_speedway", kAFlag, "you reach the speedway", "you do not reach the speedway"},
    {"move.captures", kAFlag, "you capture", "you do not capture"},
    {"car.danger"},
    {"move.danger"},
    {"move.ready_danger"},
};

constexpr std::pair<std::string_view, std::string_view> kDecisionWords[] = {
    {"college", "Go to college"},
    {"auto_insurance", "Buy car insurance"},
    {"home_insurance", "Buy home insurance"},
    {"stock", "Buy a stock"},
    {"night_school", "Go to night school"},
    {"change_career", "Change career"},
    {"estates", "Retire to Millionaire Estates"},
    {"raffle", "Buy the raffle ticket"},
    {"speedway", "Enter the speedway"},
    {"fork", "At a fork, take the branch"},
    {"career", "Take the career"},
    {"job_swap", "When you may swap jobs, take the option"},
    {"salary", "Take the salary card"},
    {"trade_salary", "When you may trade salaries, take the option"},
    {"steal_tile", "Take a tile from the rival"},
    {"pet", "Take the pet"},
    {"home", "Take the home"},
    {"move", "Make the move"},
    {"speedway_exit", "Leave the speedway by the exit"},
    {"add_peg", "To add a peg, pick the car"},
    {"remove_peg", "To give up a peg, pick the car"},
    {"send_back", "Send back the car"},
};

}  // namespace

const FactWords* words_for_fact(std::string_view name) {
  const FactWords* const found = std::ranges::find(kFactWords, name, &FactWords::name);
  return found == std::end(kFactWords) ? nullptr : found;
}

std::string_view words_for_decision(std::string_view name) {
  const auto* const found = std::ranges::find(kDecisionWords, name, [](const auto& entry) { return entry.first; });
  return found == std::end(kDecisionWords) ? "" : found->second;
}

}  // namespace lifesim
