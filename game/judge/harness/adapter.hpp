// Follows a C++ solution, and makes the arguments in whichever types its function asks for.
// Before it come KNIGHT_PATH_FUNCTION, and a type parameter for each argument in KNIGHT_PATH_TYPES
// and KNIGHT_PATH_ARGUMENTS: with those counted, an overloaded name is no obstacle.
namespace knight_path {

template <class Grid> Grid grid_of(const int *numbers, const char *cells) {
    Grid grid(numbers[0], typename Grid::value_type(numbers[1], 0));
    for (auto &row : grid)
        for (auto &&cell : row) cell = *cells++ == '1';
    return grid;
}

template <class Square> Square square_of(const int *numbers) {
    if constexpr (std::is_pointer<Square>::value)
        return new typename std::remove_pointer<Square>::type{numbers[0], numbers[1]};
    else
        return Square{numbers[0], numbers[1]};
}

template <class Grid, class... Rest, class Function>
long long call_with(Function function, const int *numbers, const char *cells) {
    auto grid = grid_of<typename std::decay<Grid>::type>(numbers, cells);
    if constexpr (sizeof...(Rest) == 2) {
        using Square = typename std::common_type<Rest...>::type;
        Square source = square_of<Square>(numbers + 2), destination = square_of<Square>(numbers + 4);
        return function(grid, source, destination);
    } else if constexpr (sizeof...(Rest) == 4) {
        return function(grid, numbers[2], numbers[3], numbers[4], numbers[5]);
    } else {
        return function(grid);
    }
}

template <class Answer, KNIGHT_PATH_TYPES>
long long call(Answer (*function)(KNIGHT_PATH_ARGUMENTS), const int *numbers, const char *cells) {
    return call_with<KNIGHT_PATH_ARGUMENTS>(function, numbers, cells);
}

#define KNIGHT_PATH_METHOD(QUALIFIER)                                                           \
    template <class Answer, class Owner, KNIGHT_PATH_TYPES>                                     \
    long long call(Answer (Owner::*method)(KNIGHT_PATH_ARGUMENTS) QUALIFIER,                    \
                   const int *numbers, const char *cells) {                                     \
        Owner *owner = new Owner();                                                             \
        auto bound = [&](auto &...arguments) { return (owner->*method)(arguments...); };        \
        long long answer = call_with<KNIGHT_PATH_ARGUMENTS>(bound, numbers, cells);             \
        delete owner;                                                                           \
        return answer;                                                                          \
    }
KNIGHT_PATH_METHOD()
KNIGHT_PATH_METHOD(const)

}  // namespace knight_path

long long knight_path_call(const int *numbers, const char *cells) {
    std::cout.rdbuf(nullptr), std::cerr.rdbuf(nullptr), std::clog.rdbuf(nullptr);
    return knight_path::call(&KNIGHT_PATH_FUNCTION, numbers, cells);
}
