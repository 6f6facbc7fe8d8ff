# A titled thread of posts.
class Topic < ApplicationRecord
  PER_PAGE = 5

  belongs_to :category, counter_cache: true
  belongs_to :user
  has_many :posts

  normalizes :title, with: ->(title) { title.squish }
  validates :title, length: {in: 5..255}

  # Post ids rise with time and, unlike times, are the same in every trial.
  scope :latest, -> { order(last_post_id: :desc) }
  scope :page, ->(number) { limit(PER_PAGE).offset((number - 1) * PER_PAGE) }

  def page_count = (posts_count - 1) / Post::PER_PAGE + 1
end
