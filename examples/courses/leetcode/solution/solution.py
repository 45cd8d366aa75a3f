class Solution:
    def slidingPuzzle(self, board: List[List[int]]) -> int:
        beside = [(1, 3), (0, 2, 4), (1, 5), (0, 4), (1, 3, 5), (2, 4)]
        layer, seen, depth = {tuple(board[0] + board[1])}, set(), 0
        while layer and (1, 2, 3, 4, 5, 0) not in layer:
            print("depth", depth, "has", len(layer), "boards")
            seen |= layer
            following = set()
            for state in layer:
                blank = state.index(0)
                for cell in beside[blank]:
                    moved = list(state)
                    moved[cell], moved[blank] = 0, moved[cell]
                    following.add(tuple(moved))
            layer, depth = following - seen, depth + 1
        return depth if layer else -1
