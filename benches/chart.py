"""Draws speed ratios as an SVG bar chart."""
import math

WIDTH, LEFT, RIGHT, TOP, ROW = 720, 150, 60, 48, 24


def ratio_chart(title, ratios):
    """Bars start at 1× on a logarithmic axis, so that a loss looks as large as the same gain."""
    lowest = math.floor(math.log2(min(0.99, *ratios.values())))
    highest = math.ceil(math.log2(max(2, *ratios.values())))
    bottom = TOP + ROW * len(ratios)

    def place(ratio):
        return round(LEFT + (WIDTH - LEFT - RIGHT) * (math.log2(ratio) - lowest) / (highest - lowest))

    parts = [f'<rect width="{WIDTH}" height="{bottom + 32}" fill="white"/>', f'<text x="16" y="26" font-size="16" font-weight="bold">{title}</text>']
    for tick in (2**power for power in range(lowest, highest + 1)):
        parts.append(f'<path d="M{place(tick)} {TOP - 4}V{bottom}" stroke="{"#333" if tick == 1 else "#ddd"}"/>')
        parts.append(f'<text x="{place(tick)}" y="{bottom + 18}" text-anchor="middle">{tick:g}×</text>')
    for row, (name, ratio) in enumerate(ratios.items()):
        top, (start, end) = TOP + ROW * row, sorted((place(1), place(ratio)))
        parts.append(f'<text x="{LEFT - 10}" y="{top + 14}" text-anchor="end">{name}</text>')
        parts.append(f'<rect x="{start}" y="{top + 1}" width="{end - start}" height="17" fill="{"#0072b2" if ratio >= 1 else "#d55e00"}"/>')
        parts.append(f'<text x="{end + 6}" y="{top + 14}">{ratio:.1f}×</text>')
    frame = f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{bottom + 32}" font-family="sans-serif" font-size="13" fill="#222">'
    return "\n".join([frame, *parts, "</svg>\n"])
