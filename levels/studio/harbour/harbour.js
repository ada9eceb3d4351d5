// The harbour chapter. A dot is water, and x is a tile.
export const stages = [
  {
    no: 1,
    name: 'Slipway',
    colors: 6,
    time: 90,
    reward: { coins: 10 },
    map: [
      '.xxxx.',
      'xxxxxx',
      'xxxxxx',
      '.xxxx.',
    ],
  },
  {
    no: 2,
    name: 'Two Piers',
    colors: 8,
    time: 120,
    reward: { coins: 15 },
    map: [
      'xxx..xxx',
      'xxx..xxx',
      'xxx..xxx',
      'xxxxxxxx',
      '.xxxxxx.',
    ],
  },
  {
    no: 3,
    name: 'Lighthouse',
    colors: 10,
    time: 150,
    reward: { coins: 25, chest: true },
    map: [
      '..xxxx..',
      '.xxxxxx.',
      'xxx##xxx',
      'xxx##xxx',
      '.xxxxxx.',
      '..xxxx..',
    ],
  },
];
