typed: {adjust: {points: -0.5, reason: Handed in late.}}
