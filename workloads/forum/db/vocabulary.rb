# The words of the seeded posts. The scenario searches for them, so this file must load without Rails.
module ForumVocabulary
  WORDS = %w[
    anchor autumn basket battery bicycle blanket bridge bucket cabin camera candle canvas carpet castle cellar chimney
    circuit compass copper cotton curtain desert engine fabric feather forest fountain garden glacier granite hammer
    harbour harvest island journey kettle kitchen ladder lantern leather library magnet marble market meadow mirror
    mountain needle orchard oyster paddle pebble pencil pepper pillow planet pocket puzzle quarry ribbon river rocket
    saddle shelter shovel signal silver spiral station summer temple thunder timber tractor tunnel valley velvet village
    walnut weather window winter
  ].freeze

  FILLERS = %w[a an and as at but by for if in is it my no of on or our so the to was we].freeze
end
