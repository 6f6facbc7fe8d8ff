# Finds recent posts that hold the words of a query, those with the most words first.
class Search
  MAX_WORDS = 4
  CANDIDATES_PER_WORD = 50
  RESULTS = 5

  attr_reader :query, :words

  def initialize(query)
    @query = query
    @words = SearchTerm.words_in(query).first(MAX_WORDS)
  end

  def posts
    @posts ||= Post.preload(:user, topic: :category).find(best_post_ids)
  end

  private

  def best_post_ids
    words.flat_map { |word| recent_post_ids(word) }.tally.max_by(RESULTS) { |id, count| [count, id] }.map(&:first)
  end

  # Reading a fixed stretch of the index keeps the cost the same however many posts there are.
  def recent_post_ids(word)
    SearchTerm.where(word:).order(post_id: :desc).limit(CANDIDATES_PER_WORD).pluck(:post_id)
  end
end
