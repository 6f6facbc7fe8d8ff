# A reply that its author has not posted yet.
class Draft < ApplicationRecord
  belongs_to :user
  belongs_to :topic

  validates :markdown, presence: true, length: {maximum: Post::MAX_LENGTH}

  before_save { self.revision += 1 }

  def preview = Markdown.render(markdown)
end
