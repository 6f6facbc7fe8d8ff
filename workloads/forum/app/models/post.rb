# One message in a topic, kept both as typed and as HTML.
class Post < ApplicationRecord
  PER_PAGE = 5
  MAX_LENGTH = 10_000

  belongs_to :topic
  belongs_to :user, counter_cache: true

  validates :markdown, presence: true, length: {in: 10..MAX_LENGTH}

  before_create :render_markdown, :take_next_number
  after_create :bump_topic, :index_words, :discard_draft

  scope :page, ->(number) { order(:number).limit(PER_PAGE).offset((number - 1) * PER_PAGE) }

  def page = (number - 1) / PER_PAGE + 1

  private

  def render_markdown
    self.html = Markdown.render(markdown)
  end

  # The lock keeps two replies at once from taking the same number.
  def take_next_number
    self.number = Topic.lock.where(id: topic_id).pick(:posts_count) + 1
  end

  def bump_topic
    topic.update_columns(posts_count: number, last_post_id: id, updated_at: created_at)
  end

  def index_words
    SearchTerm.insert_all!(SearchTerm.rows_for(id, markdown), returning: false)
  end

  def discard_draft
    Draft.where(user_id:, topic_id:).delete_all
  end
end
