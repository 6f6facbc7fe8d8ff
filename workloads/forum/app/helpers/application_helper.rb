# Markup that several pages share.
module ApplicationHelper
  def avatar(user)
    tag.span(user.initials, class: "avatar", title: user.name)
  end

  def category_badge(category)
    link_to category.name, latest_path(category: category.slug), class: "badge", style: "color: ##{category.color}"
  end

  # "3 days ago" would make a page's work depend on when it is measured.
  def timestamp(time)
    tag.time(time.to_fs(:long), datetime: time.iso8601)
  end

  def permalink(post)
    topic_path(post.topic_id, page: post.page, anchor: "post-#{post.number}")
  end

  def snippet(post, words)
    pattern = /(#{Regexp.union(words).source})/i
    passage = excerpt(post.markdown.squish, pattern, radius: 60).to_s
    safe_join(passage.split(pattern).map.with_index { |part, index| index.odd? ? tag.mark(part) : part })
  end
end
