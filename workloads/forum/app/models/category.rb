# A section of the forum.
class Category < ApplicationRecord
  has_many :topics

  scope :alphabetical, -> { order(:name) }
end
