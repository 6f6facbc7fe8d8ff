require_relative "vocabulary"

# Fills an empty database with the same rows every time.
class Seed
  USERS = 100
  TOPICS = 300
  POSTS_PER_TOPIC = 12..20
  DISTINCT_BODIES = 250
  CATEGORIES = %w[Announcements General Help Ideas Projects Reviews Events Marketplace].freeze
  START = Time.utc(2024, 1, 1)
  SALT = "$2a$04$forumforumforumforumfe"

  def initialize
    @random = Random.new(1)
  end

  def insert
    posts = post_rows
    topics = topic_rows(posts)
    ApplicationRecord.transaction do
      User.insert_all!(user_rows(posts))
      Category.insert_all!(category_rows(topics))
      Topic.insert_all!(topics)
      Post.insert_all!(posts)
      search_term_rows(posts).each_slice(10_000) { |rows| SearchTerm.insert_all!(rows, returning: false) }
    end
  end

  private

  def user_rows(posts)
    digest = BCrypt::Engine.hash_secret("secret", SALT)
    counts = posts.pluck(:user_id).tally
    (1..USERS).map do |id|
      {id:, username: "user#{id}", name: words(2).titleize, password_digest: digest,
       posts_count: counts.fetch(id, 0), created_at: START, updated_at: START}
    end
  end

  def category_rows(topics)
    counts = topics.pluck(:category_id).tally
    CATEGORIES.map.with_index(1) do |name, id|
      {id:, name:, slug: name.parameterize, color: format("%06x", @random.rand(1 << 24)), topics_count: counts.fetch(id)}
    end
  end

  def topic_rows(posts)
    posts.group_by { |post| post[:topic_id] }.map do |id, thread|
      {id:, title: words(5).capitalize, category_id: id % CATEGORIES.size + 1, user_id: thread.first[:user_id],
       posts_count: thread.size, last_post_id: thread.last[:id],
       created_at: thread.first[:created_at], updated_at: thread.last[:created_at]}
    end
  end

  def post_rows
    # Rendering thousands of different bodies would take most of the seed's time.
    bodies = Array.new(DISTINCT_BODIES) { body }.map { |markdown| {markdown:, html: Markdown.render(markdown)} }
    topic_ids = (1..TOPICS).flat_map { |id| [id] * @random.rand(POSTS_PER_TOPIC) }.sort_by { @random.rand }
    numbers = Hash.new(0)
    topic_ids.map.with_index(1) do |topic_id, id|
      time = START + id * 1800
      {id:, topic_id:, user_id: @random.rand(1..USERS), number: numbers[topic_id] += 1,
       created_at: time, updated_at: time, **pick(bodies)}
    end
  end

  def search_term_rows(posts)
    posts.flat_map { |post| SearchTerm.rows_for(post[:id], post[:markdown]) }
  end

  def body
    detail = pick([
      "> #{sentence}",
      "- #{words(1)}\n- #{words(2)}",
      "See [#{words(2)}](/topics/#{@random.rand(1..TOPICS)}).",
      "    #{words(1)} = #{@random.rand(100)}"
    ])
    "#{sentence} **#{words(1).capitalize}** #{pick(ForumVocabulary::FILLERS)} `#{words(1)}`. #{sentence}\n\n#{detail}"
  end

  def sentence
    phrases = Array.new(@random.rand(2..4)) { "#{words(2, ForumVocabulary::FILLERS)} #{words(1)}" }
    "#{phrases.join(" ").capitalize}."
  end

  def words(count, list = ForumVocabulary::WORDS) = Array.new(count) { pick(list) }.join(" ")

  def pick(list) = list[@random.rand(list.size)]
end
